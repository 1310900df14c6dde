# libmntb, shared (mntb::mntb) and static (mntb::mntb_static), from the modules' objects.

find_package(Threads REQUIRED)

# mntb_modules_of(VARIABLE MODULE) lists the module and all that it uses, in turn.
function(mntb_modules_of variable)
  set(found)
  set(waiting ${ARGN})
  while(waiting)
    list(POP_FRONT waiting module)
    if(module MATCHES "^mntb_[a-z_]+$" AND NOT module IN_LIST found)
      list(APPEND found ${module})
      get_property(uses TARGET ${module} PROPERTY LINK_LIBRARIES)
      list(APPEND waiting ${uses})
    endif()
  endwhile()
  set(${variable} ${found} PARENT_SCOPE)
endfunction()

# mntb_add_libraries(STEM FILE_NAME SHARED_NAME SOURCE...) makes the targets STEM_shared and
# STEM_static, which other projects know as mntb::SHARED_NAME and mntb::SHARED_NAME_static.
function(mntb_add_libraries stem file_name shared_name)
  foreach(kind shared static)
    set(library ${stem}_${kind})
    string(TOUPPER ${kind} type)
    string(REPLACE _shared "" export_name ${shared_name}_${kind})
    add_library(${library} ${type} ${ARGN})
    add_library(mntb::${export_name} ALIAS ${library})
    set_target_properties(${library} PROPERTIES
      OUTPUT_NAME ${file_name}
      EXPORT_NAME ${export_name}
      LINKER_LANGUAGE C
      ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib
      LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib
      VERSION ${PROJECT_VERSION}
      SOVERSION ${PROJECT_VERSION_MAJOR})
    target_include_directories(${library} INTERFACE
      $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
    target_link_libraries(${library} PRIVATE ${CMAKE_THREAD_LIBS_INIT})
    if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
      # The symbols of a static library, as zstd or xxHash may be, must not be exported with ours.
      set_property(TARGET ${library} APPEND PROPERTY LINK_OPTIONS LINKER:--exclude-libs,ALL)
      if(NOT MNTB_SANITIZE AND NOT CMAKE_C_FLAGS MATCHES -fsanitize) # the program has their runtime
        set_property(TARGET ${library} APPEND PROPERTY LINK_OPTIONS LINKER:--no-undefined)
      endif()
    endif()
    if(NOT stem STREQUAL mntb)
      target_link_libraries(${library} PUBLIC mntb_${kind})
      set_target_properties(${library} PROPERTIES INSTALL_RPATH $ORIGIN)
    endif()
  endforeach()
  set(libraries ${libraries} ${stem}_shared ${stem}_static PARENT_SCOPE)
  set(pc_names ${pc_names} ${file_name} PARENT_SCOPE)
endfunction()

set(libraries)
set(pc_names)
set(roots mntb_probe)
set(dependencies zstd xxhash)
if(MNTB_TEXT)
  list(APPEND roots mntb_notation)
  list(APPEND dependencies utf8proc)
endif()
mntb_modules_of(libmntb_modules ${roots})
list(TRANSFORM libmntb_modules REPLACE ".+" "$<TARGET_OBJECTS:\\0>" OUTPUT_VARIABLE objects)
mntb_add_libraries(mntb mntb mntb ${objects})
foreach(dependency ${dependencies})
  target_link_libraries(mntb_shared PRIVATE mntb_deps::${dependency})
  target_link_libraries(mntb_static PRIVATE mntb_deps::${dependency})
endforeach()
