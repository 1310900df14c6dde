# libmntb-generate, shared (mntb::generate) and static (mntb::generate_static).

# add_part(NAME MODULES module... HEADERS header...) makes NAME.o. It holds only what the headers'
# calls reach outside libmntb, and every other name in it is local. A static program takes only the
# parts that it calls, and needs only their libraries.
function(add_part name)
  cmake_parse_arguments(PARSE_ARGV 1 part "" "" "MODULES;HEADERS")
  list(TRANSFORM part_HEADERS PREPEND ${PROJECT_SOURCE_DIR}/include/mntb/ OUTPUT_VARIABLE headers)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${headers})
  set(calls)
  foreach(header ${headers})
    file(STRINGS ${header} declared REGEX "^MNTB_API")
    list(APPEND calls ${declared})
  endforeach()
  list(TRANSFORM calls REPLACE "^[^(]*[ *](mntb_[a-z_]+)\\(.*" "\\1")
  list(TRANSFORM calls PREPEND -Wl,--undefined= OUTPUT_VARIABLE roots)
  list(TRANSFORM calls PREPEND --keep-global-symbol= OUTPUT_VARIABLE exports)
  mntb_modules_of(modules ${part_MODULES})
  list(REMOVE_ITEM modules ${libmntb_modules})
  list(TRANSFORM modules REPLACE ".+" "$<TARGET_FILE:\\0>" OUTPUT_VARIABLE archives)
  add_custom_command(
    OUTPUT ${name}.o
    COMMAND ${CMAKE_C_COMPILER} -r -nostdlib -Wl,-d,--force-group-allocation -o ${name}.o ${roots}
            -Wl,--start-group ${archives} -Wl,--end-group
    COMMAND ${CMAKE_OBJCOPY} ${exports} ${name}.o
    DEPENDS ${modules} ${headers}
    VERBATIM)
  set(parts ${parts} ${CMAKE_CURRENT_BINARY_DIR}/${name}.o PARENT_SCOPE)
endfunction()

set(parts)
add_part(generate MODULES mntb_generate mntb_positions HEADERS generate.h positions.h)
add_part(variants MODULES mntb_variants HEADERS variants_file.h)
add_custom_target(mntb_generate_parts DEPENDS ${parts})
mntb_add_libraries(mntb_generate mntb-generate generate ${parts})

# By path, but GCC's by name, which finds the static one for a static program.
list(TRANSFORM OpenMP_C_LIBRARIES REPLACE ".*/lib(gomp|pthread)\\..*" "\\1"
     OUTPUT_VARIABLE openmp_libraries)
list(TRANSFORM dependencies PREPEND mntb_deps:: OUTPUT_VARIABLE libmntb_dependencies)
foreach(library mntb_generate_shared mntb_generate_static)
  add_dependencies(${library} mntb_generate_parts)
  target_link_libraries(${library} PRIVATE ${libmntb_dependencies} mntb_deps::inih
                                           mntb_deps::uchardet ${openmp_libraries} m)
endforeach()

# A tablebase is touched only by libmntb.so, through the public calls. The helpers that libmntb
# hides keep no state, and are linked in a second time from its static form.
target_link_libraries(mntb_generate_shared PRIVATE mntb_static)
