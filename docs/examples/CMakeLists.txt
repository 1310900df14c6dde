# Builds the examples against an installed mntb, or, given -DMNTB_URL=..., fetches and builds it.
cmake_minimum_required(VERSION 3.20)
project(mntb_examples C CXX)

if(MNTB_URL)
  include(FetchContent)
  FetchContent_Declare(mntb GIT_REPOSITORY ${MNTB_URL} GIT_TAG main)
  FetchContent_MakeAvailable(mntb)
else()
  find_package(mntb 2.0 REQUIRED)
endif()

add_executable(probe probe.c)
target_link_libraries(probe PRIVATE mntb::mntb)

add_executable(engine engine.cpp)
target_compile_features(engine PRIVATE cxx_std_11)
target_link_libraries(engine PRIVATE mntb::mntb_static)

# A fetched mntb has this library only with -DMNTB_BUILD_GENERATE=ON.
if(TARGET mntb::generate)
  add_executable(searcher searcher.cpp)
  target_compile_features(searcher PRIVATE cxx_std_11)
  target_link_libraries(searcher PRIVATE mntb::generate)
endif()
