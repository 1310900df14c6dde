mntb_add_module(solve_general USES mntb_codec_general_writer mntb_probe OpenMP::OpenMP_C m)

if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64)$")
  target_compile_definitions(mntb_solve_general PRIVATE HAVE_X86_KERNELS)
  set_source_files_properties(kernel_avx2.c PROPERTIES COMPILE_OPTIONS "-mavx2;-mbmi;-mbmi2;-mpopcnt")
endif()
