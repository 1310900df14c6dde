# The Python package. It loads the two shared libraries from the folder that its file
# library-folder.txt names, relative to itself, so it needs no environment variable.

# In the build folder: PYTHONPATH=build/python.
file(GLOB modules CONFIGURE_DEPENDS mntb/*.py mntb/py.typed)
set(package ${PROJECT_BINARY_DIR}/python/mntb)
file(WRITE ${package}/library-folder.txt ../../lib)
foreach(module ${modules})
  cmake_path(GET module FILENAME name)
  file(CREATE_LINK ${module} ${package}/${name} SYMBOLIC)
endforeach()

if(MNTB_INSTALL)
  set(MNTB_PYTHON_DIR "" CACHE STRING "Where to install the Python package, under the prefix")
  find_package(Python3 3.9 COMPONENTS Interpreter)
  configure_file(Install.cmake.in Install.cmake @ONLY)
  install(SCRIPT ${CMAKE_CURRENT_BINARY_DIR}/Install.cmake)
endif()
