# libmntb, shared (mntb::mntb) and static (mntb::mntb_static), from the modules' objects.

find_package(Threads REQUIRED)

set(objects)
foreach(module base chess notation container codec_krk codec_general codec probe)
  list(APPEND objects $<TARGET_OBJECTS:mntb_${module}>)
endforeach()

add_library(mntb_shared SHARED ${objects})
add_library(mntb_static STATIC ${objects})
add_library(mntb::mntb ALIAS mntb_shared)
add_library(mntb::mntb_static ALIAS mntb_static)

foreach(library mntb_shared mntb_static)
  set_target_properties(${library} PROPERTIES
    OUTPUT_NAME mntb
    LINKER_LANGUAGE C
    ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib
    LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
  target_include_directories(${library} INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                                                  $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  target_link_libraries(${library} PRIVATE mntb_deps::zstd mntb_deps::xxhash
                                           ${CMAKE_THREAD_LIBS_INIT})
endforeach()

set_target_properties(mntb_shared PROPERTIES
  EXPORT_NAME mntb
  VERSION ${PROJECT_VERSION}
  SOVERSION ${PROJECT_VERSION_MAJOR})
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  # Where zstd or xxHash is a static library, its symbols must not be exported with ours.
  target_link_options(mntb_shared PRIVATE LINKER:--exclude-libs,ALL)
endif()
