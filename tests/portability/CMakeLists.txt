# threads.sh and cross.sh run this program under ThreadSanitizer and on other processors.
add_executable(shared_handle shared_handle.c)
set_target_properties(shared_handle PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_include_directories(shared_handle PRIVATE ..)
target_link_libraries(shared_handle PRIVATE mntb_probe mntb_plain)
add_test(NAME shared_handle COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run.sh ${PROJECT_BINARY_DIR}
                                    $<TARGET_FILE:shared_handle>)

add_executable(deliberate_race EXCLUDE_FROM_ALL deliberate_race.c)
set_target_properties(deliberate_race PROPERTIES
                      RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(deliberate_race PRIVATE OpenMP::OpenMP_C)
