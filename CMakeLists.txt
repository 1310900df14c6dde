cmake_minimum_required(VERSION 3.20)
project(mntb VERSION 1.0.0 LANGUAGES C
        DESCRIPTION "Endgame tablebases for every m x n chessboard")

string(COMPARE EQUAL "${CMAKE_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}" top_level)
option(MNTB_BUILD_TOOLS "Build the programs as well as the probe library" ${top_level})
option(MNTB_BUILD_TESTS "Build the tests and the benchmarks" OFF)
option(MNTB_WERROR "Treat compiler warnings as errors" OFF)
set(MNTB_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

if(top_level AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

include(GNUInstallDirs)
include(tools/cmake/Targets.cmake)
include(tools/cmake/Dependencies.cmake)

foreach(folder base chess notation container codec/krk codec/general codec probe)
  add_subdirectory(src/${folder})
endforeach()

if(MNTB_BUILD_TOOLS)
  foreach(folder records variants system retrograde/krk retrograde/general retrograde generate plain verify catalogue positions claims prove directmate puzzles)
    add_subdirectory(src/${folder})
  endforeach()
  foreach(folder cli batch mntb mpi prove puzzles)
    add_subdirectory(tools/${folder})
  endforeach()
  if(TARGET mntb_deps::microhttpd)
    add_subdirectory(tools/serve)
  endif()
endif()

add_subdirectory(tools/packaging)

if(MNTB_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(bench)
endif()
