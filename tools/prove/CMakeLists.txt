add_executable(mntb_prove_check checker.c theorem.c)
set_target_properties(mntb_prove_check PROPERTIES OUTPUT_NAME mntb-prove-check)
target_link_libraries(mntb_prove_check PRIVATE mntb_proof_check)

add_executable(mntb_prove_program main.c find.c paper.c paper_text.c paper_json.c theorem.c)
set_target_properties(mntb_prove_program PROPERTIES OUTPUT_NAME mntb-prove)
target_link_libraries(mntb_prove_program PRIVATE mntb_prove_width mntb_prove_boards mntb_prove_paper
                                                 mntb_proof_check mntb_cli)
add_dependencies(mntb_prove_program mntb_prove_check)

install(TARGETS mntb_prove_program mntb_prove_check)

# The checker is worth having only while it shares nothing with what it checks. This runs last, so
# that it sees what any other folder has added.
function(mntb_require_lone_checker)
  foreach(target mntb_prove_check mntb_proof_check)
    foreach(property LINK_LIBRARIES INCLUDE_DIRECTORIES)
      get_property(extras TARGET ${target} PROPERTY ${property})
      list(REMOVE_ITEM extras mntb_proof_check mntb_deps::zstd mntb_deps::xxhash)
      if(extras)
        message(FATAL_ERROR "The proof checker must stand alone, but ${target} uses ${extras}")
      endif()
    endforeach()
  endforeach()
endfunction()
cmake_language(DEFER DIRECTORY ${PROJECT_SOURCE_DIR} CALL mntb_require_lone_checker)
