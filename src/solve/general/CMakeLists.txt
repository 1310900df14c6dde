mntb_add_module(solve_general USES mntb_codec_general_writer mntb_probe mntb_tasks m)

if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64)$")
  target_compile_definitions(mntb_solve_general PRIVATE HAVE_X86_KERNELS)
  set(avx2 -mavx2 -mbmi -mbmi2 -mpopcnt)
  set_source_files_properties(kernel_avx2.c PROPERTIES COMPILE_OPTIONS "${avx2}")
  set_source_files_properties(kernel_avx512.c PROPERTIES
                              COMPILE_OPTIONS "${avx2};-mavx512vl;-mavx512bw;-mavx512dq")
endif()
