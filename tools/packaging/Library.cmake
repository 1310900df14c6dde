# libmntb, shared (mntb::mntb) and static (mntb::mntb_static), from the modules' objects.

find_package(Threads REQUIRED)

set(objects)
foreach(module base chess notation container codec_krk codec_general codec probe)
  list(APPEND objects $<TARGET_OBJECTS:mntb_${module}>)
endforeach()

function(mntb_shape_library library name)
  set_target_properties(${library} PROPERTIES
    OUTPUT_NAME ${name}
    LINKER_LANGUAGE C
    ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib
    LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib
    VERSION ${PROJECT_VERSION}
    SOVERSION ${PROJECT_VERSION_MAJOR})
  target_include_directories(${library} INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                                                  $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  target_link_libraries(${library} PRIVATE mntb_deps::zstd mntb_deps::xxhash
                                           ${CMAKE_THREAD_LIBS_INIT})
  if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
    # The symbols of a static library, as zstd or xxHash may be, must not be exported with ours.
    set_property(TARGET ${library} APPEND PROPERTY LINK_OPTIONS LINKER:--exclude-libs,ALL)
  endif()
endfunction()

add_library(mntb_shared SHARED ${objects})
add_library(mntb_static STATIC ${objects})
mntb_shape_library(mntb_shared mntb)
mntb_shape_library(mntb_static mntb)
set_target_properties(mntb_shared PROPERTIES EXPORT_NAME mntb)
add_library(mntb::mntb ALIAS mntb_shared)
add_library(mntb::mntb_static ALIAS mntb_static)
