# The libraries that mntb uses. Each becomes a target mntb_deps::NAME.

# The least version of each, and the macros in which its header tells its own.
set(mntb_least_zstd 1.3.0 "ZSTD_VERSION_(MAJOR|MINOR|RELEASE)")
set(mntb_least_xxhash 0.8.0 "XXH_VERSION_(MAJOR|MINOR|RELEASE)") # XXH3 differed before
set(mntb_least_utf8proc 2.1.0 "UTF8PROC_VERSION_(MAJOR|MINOR|PATCH)")
set(mntb_least_csv 3.0.0 "CSV_(MAJOR|MINOR|RELEASE)")
set(mntb_least_jansson 2.13 "JANSSON_(MAJOR|MINOR|MICRO)_VERSION")
set(mntb_least_microhttpd 0.9.74 "MHD_VERSION")
set(mntb_least_cbor 0.8.0 "CBOR_(MAJOR|MINOR|PATCH)_VERSION")
# These tell it only in their pkg-config files.
set(mntb_least_uchardet 0.0.6)
set(mntb_least_inih 49)
set(mntb_least_criterion 2.4.0)
set(mntb_least_openmp 4.5)

# Sets `version`, to nothing if the library does not tell.
function(mntb_read_version name header macros)
  cmake_path(REPLACE_FILENAME MNTB_${name}_LIBRARY pkgconfig/${name}.pc OUTPUT_VARIABLE pc_file)
  set(lines)
  if(macros)
    file(STRINGS ${MNTB_${name}_INCLUDE_DIR}/${header} lines REGEX "^# *define +${macros}[ \t]")
  elseif(EXISTS ${pc_file})
    file(STRINGS ${pc_file} lines REGEX "^Version:")
  endif()
  list(TRANSFORM lines REPLACE "^(# *define +[^ \t]+|Version:)[^0-9]*([0-9x.]+).*" "\\2")
  list(JOIN lines . version)
  if(version MATCHES "^0x") # libmicrohttpd's 0x00097400 is 0.9.74
    string(REGEX REPLACE "^0x(..)(..)(..)..$" "\\1;\\2;\\3" lines ${version})
    list(TRANSFORM lines REPLACE "^0(.)$" "\\1")
    list(JOIN lines . version)
  endif()
  set(version "${version}" PARENT_SCOPE)
endfunction()

# mntb_find_library(NAME HEADER LIBRARY PACKAGE) defines the target, or sets `mntb_lack` to a
# sentence that says what to install.
function(mntb_find_library name header library package)
  set(mntb_lack "" PARENT_SCOPE)
  if(TARGET mntb_deps::${name})
    return()
  endif()
  find_path(MNTB_${name}_INCLUDE_DIR ${header})
  find_library(MNTB_${name}_LIBRARY ${library})
  list(POP_FRONT mntb_least_${name} least macros)
  set(needed ${name})
  if(least)
    set(needed "${name} ${least} or later")
  endif()
  if(NOT MNTB_${name}_INCLUDE_DIR OR NOT MNTB_${name}_LIBRARY)
    set(mntb_lack "needs ${needed} (on Debian: apt-get install ${package})" PARENT_SCOPE)
    return()
  endif()
  mntb_read_version(${name} ${header} "${macros}")
  if(least AND version AND version VERSION_LESS least)
    set(mntb_lack "needs ${needed}, and found ${version}" PARENT_SCOPE)
    return()
  endif()
  add_library(mntb_deps::${name} UNKNOWN IMPORTED GLOBAL)
  set_target_properties(mntb_deps::${name} PROPERTIES
    IMPORTED_LOCATION ${MNTB_${name}_LIBRARY}
    INTERFACE_INCLUDE_DIRECTORIES ${MNTB_${name}_INCLUDE_DIR})
endfunction()

# The same, but a lack stops the build.
function(mntb_require_library)
  mntb_find_library(${ARGV})
  if(mntb_lack)
    message(FATAL_ERROR "mntb ${mntb_lack}")
  endif()
endfunction()

mntb_require_library(zstd zstd.h zstd libzstd-dev)
mntb_require_library(xxhash xxhash.h xxhash libxxhash-dev)

if(MNTB_TEXT)
  mntb_require_library(utf8proc utf8proc.h utf8proc libutf8proc-dev)
endif()

if(MNTB_BUILD_GENERATE)
  mntb_require_library(uchardet uchardet/uchardet.h uchardet libuchardet-dev)
  mntb_require_library(csv csv.h csv libcsv-dev)
  mntb_require_library(inih ini.h inih libinih-dev)
  find_package(OpenMP ${mntb_least_openmp} REQUIRED COMPONENTS C)
endif()

if(MNTB_BUILD_TOOLS)
  mntb_require_library(jansson jansson.h jansson libjansson-dev)

  option(MNTB_BUILD_SERVER "Build mntb-serve, if libmicrohttpd and libcbor are installed" ON)
  if(MNTB_BUILD_SERVER)
    mntb_find_library(cbor cbor/configuration.h cbor libcbor-dev)
    if(NOT mntb_lack)
      mntb_find_library(microhttpd microhttpd.h microhttpd libmicrohttpd-dev)
    endif()
    if(mntb_lack)
      message(STATUS "'mntb serve' is left out: it ${mntb_lack}")
    endif()
  endif()
endif()
