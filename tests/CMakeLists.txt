mntb_require_library(criterion criterion/criterion.h criterion libcriterion-dev)

# The first Python on the PATH may be one that does not see the system's packages.
find_package(Python3 REQUIRED COMPONENTS Interpreter)
foreach(python ${Python3_EXECUTABLE} /usr/bin/python3)
  if(NOT MNTB_TEST_PYTHON)
    execute_process(COMMAND ${python} -c "import numpy, matplotlib" RESULT_VARIABLE lacks ERROR_QUIET)
    if(NOT lacks)
      set(MNTB_TEST_PYTHON ${python} CACHE FILEPATH "A Python with NumPy and Matplotlib")
    endif()
  endif()
endforeach()
if(NOT MNTB_TEST_PYTHON)
  message(FATAL_ERROR "The tests need NumPy and Matplotlib "
                      "(on Debian: apt-get install python3-numpy python3-matplotlib)")
endif()

# mntb_add_unit_tests(NAME SOURCES file... USES target... [SLOW_TOO]): one Criterion program. With
# SLOW_TOO, `ctest -C slow` runs it again with MNTB_SLOW set, for its exhaustive cases.
function(mntb_add_unit_tests name)
  cmake_parse_arguments(PARSE_ARGV 1 test SLOW_TOO "" "SOURCES;USES")
  add_executable(test_${name} ${test_SOURCES})
  set_target_properties(test_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  target_include_directories(test_${name} PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  target_compile_definitions(test_${name} PRIVATE TESTS_DIR="${PROJECT_SOURCE_DIR}/tests")
  target_link_libraries(test_${name} PRIVATE ${test_USES} mntb_deps::criterion)
  add_test(NAME ${name} COMMAND test_${name} --jobs 1)
  set_tests_properties(${name} PROPERTIES ENVIRONMENT OMP_WAIT_POLICY=passive)
  if(test_SLOW_TOO)
    add_test(NAME ${name}_slow CONFIGURATIONS slow COMMAND test_${name} --jobs 1)
    set_tests_properties(${name}_slow PROPERTIES ENVIRONMENT "OMP_WAIT_POLICY=passive;MNTB_SLOW=1")
  endif()
endfunction()

# mntb_add_command_tests(NAME FILE [SLOW] [ARGUMENT...]): a Python unittest file that runs the built
# programs. Only `ctest -C slow` runs a slow one.
function(mntb_add_command_tests name file)
  cmake_parse_arguments(PARSE_ARGV 2 test SLOW "" "")
  if(test_SLOW)
    set(only_when CONFIGURATIONS slow)
  endif()
  add_test(NAME ${name} ${only_when} COMMAND ${MNTB_TEST_PYTHON} -B
           ${CMAKE_CURRENT_SOURCE_DIR}/${file} ${test_UNPARSED_ARGUMENTS})
  set(environment PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/support MNTB_BUILD=${PROJECT_BINARY_DIR}
                  MNTB_SANITIZE=${MNTB_SANITIZE} OMP_WAIT_POLICY=passive)
  set_tests_properties(${name} PROPERTIES ENVIRONMENT "${environment}")
endfunction()

file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(suite ${suites})
  cmake_path(GET suite PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
