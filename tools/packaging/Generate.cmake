# libmntb-generate, shared (mntb::generate) and static (mntb::generate_static).

# The modules that mntb_generate uses, less those that are in libmntb.
set(modules)
set(waiting mntb_generate)
while(waiting)
  list(POP_FRONT waiting module)
  if(module MATCHES "^mntb_[a-z_]+$" AND NOT module IN_LIST modules
     AND NOT "$<TARGET_OBJECTS:${module}>" IN_LIST objects)
    list(APPEND modules ${module})
    get_target_property(uses ${module} LINK_LIBRARIES)
    list(APPEND waiting ${uses})
  endif()
endwhile()

# One object, of only what the header's calls reach, and with every other name made local.
set(header ${PROJECT_SOURCE_DIR}/include/mntb/generate.h)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${header})
file(STRINGS ${header} calls REGEX "^MNTB_API")
list(TRANSFORM calls REPLACE ".*[ *](mntb_[a-z_]+)\\(.*" "\\1")
list(TRANSFORM calls PREPEND -Wl,--undefined= OUTPUT_VARIABLE roots)
list(TRANSFORM calls PREPEND --keep-global-symbol= OUTPUT_VARIABLE exports)
list(TRANSFORM modules REPLACE ".+" "$<TARGET_FILE:\\0>" OUTPUT_VARIABLE archives)
add_custom_command(
  OUTPUT generate.o
  COMMAND ${CMAKE_C_COMPILER} -r -nostdlib -Wl,-d,--force-group-allocation -o generate.o ${roots}
          -Wl,--start-group ${archives} -Wl,--end-group
  COMMAND ${CMAKE_OBJCOPY} ${exports} generate.o
  DEPENDS ${modules} ${header}
  VERBATIM)
add_custom_target(mntb_generate_object DEPENDS generate.o)

# By path, but GCC's by name, which finds the static one for a static program.
list(TRANSFORM OpenMP_C_LIBRARIES REPLACE ".*/lib(gomp|pthread)\\..*" "\\1"
     OUTPUT_VARIABLE openmp_libraries)

foreach(kind shared static)
  string(TOUPPER ${kind} type)
  add_library(mntb_generate_${kind} ${type} ${CMAKE_CURRENT_BINARY_DIR}/generate.o)
  add_dependencies(mntb_generate_${kind} mntb_generate_object)
  mntb_shape_library(mntb_generate_${kind} mntb-generate)
  target_link_libraries(mntb_generate_${kind} PUBLIC mntb_${kind}
                                               PRIVATE ${openmp_libraries} m)
endforeach()

# A tablebase is touched only by libmntb.so, through the public calls. The helpers that libmntb
# hides keep no state, and are linked in a second time from its static form.
target_link_libraries(mntb_generate_shared PRIVATE mntb_static)

set_target_properties(mntb_generate_shared PROPERTIES EXPORT_NAME generate INSTALL_RPATH $ORIGIN)
set_target_properties(mntb_generate_static PROPERTIES EXPORT_NAME generate_static)
add_library(mntb::generate ALIAS mntb_generate_shared)
add_library(mntb::generate_static ALIAS mntb_generate_static)
