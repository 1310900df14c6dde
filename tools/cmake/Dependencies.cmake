# mntb_require_library(NAME HEADER LIBRARY PACKAGE) defines the target mntb_deps::NAME, or stops
# and names the Debian package that is missing.
function(mntb_require_library name header library package)
  find_path(MNTB_${name}_INCLUDE_DIR ${header})
  find_library(MNTB_${name}_LIBRARY ${library})
  if(NOT MNTB_${name}_INCLUDE_DIR OR NOT MNTB_${name}_LIBRARY)
    message(FATAL_ERROR "mntb needs ${name} (on Debian: apt-get install ${package})")
  endif()
  add_library(mntb_deps::${name} UNKNOWN IMPORTED GLOBAL)
  set_target_properties(mntb_deps::${name} PROPERTIES
    IMPORTED_LOCATION ${MNTB_${name}_LIBRARY}
    INTERFACE_INCLUDE_DIRECTORIES ${MNTB_${name}_INCLUDE_DIR})
endfunction()

mntb_require_library(zstd zstd.h zstd libzstd-dev)
mntb_require_library(xxhash xxhash.h xxhash libxxhash-dev)

if(MNTB_BUILD_TOOLS)
  find_package(OpenMP REQUIRED COMPONENTS C)
  mntb_require_library(jansson jansson.h jansson libjansson-dev)
endif()
