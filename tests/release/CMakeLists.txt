# What a release promised is kept in the folder of its number, and must never be edited.

# This program sees only the first release's header, and is linked with today's shared library.
add_executable(test_released_client test_client.c)
set_target_properties(test_released_client PROPERTIES
                      RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_include_directories(test_released_client BEFORE PRIVATE 1.0.0)
target_compile_definitions(test_released_client PRIVATE TESTS_DIR="${PROJECT_SOURCE_DIR}/tests")
target_link_libraries(test_released_client PRIVATE mntb_shared mntb_deps::criterion)
add_test(NAME released_client COMMAND test_released_client --jobs 1)

mntb_add_command_tests(released_outputs test_outputs.py)
if(CMAKE_SIZEOF_VOID_P EQUAL 8 AND NOT MNTB_SANITIZE) # the ABI is that of a 64-bit build
  mntb_add_command_tests(released_abi test_abi.py)
endif()
