add_library(mntb_codec_general STATIC codec.c decode.c kernel.c kernel_avx2.c kernel_avx512.c
            kernel_portable.c layout.c predictor.c statistics.c transpose.c)
target_link_libraries(mntb_codec_general PUBLIC mntb_container mntb_deps::zstd)

# Apart, because libmntb only reads.
add_library(mntb_codec_general_writer STATIC EXCLUDE_FROM_ALL encoder.c front.c)
target_link_libraries(mntb_codec_general_writer PUBLIC mntb_codec_general mntb_container_writer)

if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64)$")
  target_compile_definitions(mntb_codec_general PRIVATE HAVE_X86_KERNELS)
  set(avx2 -mavx2 -mbmi -mbmi2 -mpopcnt)
  set_source_files_properties(kernel_avx2.c PROPERTIES COMPILE_OPTIONS "${avx2}")
  set_source_files_properties(kernel_avx512.c PROPERTIES
                              COMPILE_OPTIONS "${avx2};-mavx512vl;-mavx512bw;-mavx512vbmi2")
endif()
