# find_package(boresight) gives boresight::boresight: the shared library in this folder for the platform being built.
if(TARGET boresight::boresight)
  return()
endif()

set(boresight_processor "${CMAKE_SYSTEM_PROCESSOR}")
foreach(boresight_language C CXX) # On Windows, the system's processor is the host's whatever the compiler targets.
  if(CMAKE_${boresight_language}_COMPILER_ARCHITECTURE_ID)
    set(boresight_processor "${CMAKE_${boresight_language}_COMPILER_ARCHITECTURE_ID}")
  endif()
endforeach()
string(TOLOWER "${CMAKE_SYSTEM_NAME} ${boresight_processor} ${CMAKE_SIZEOF_VOID_P}" boresight_platform)

if(boresight_platform MATCHES "^windows (x86_64|amd64|x64) 8$")
  set(boresight_library windows-x86_64/boresight.dll)
elseif(boresight_platform MATCHES "^linux (x86_64|amd64) 8$")
  set(boresight_library linux-x86_64/libboresight.so)
elseif(boresight_platform MATCHES "^linux (aarch64|arm64) 8$")
  set(boresight_library linux-arm64/libboresight.so)
elseif(boresight_platform MATCHES "^darwin ")
  set(boresight_library macos/libboresight.dylib)
else()
  set(boresight_library "")
endif()

get_filename_component(boresight_root "${CMAKE_CURRENT_LIST_DIR}" DIRECTORY)
if(NOT boresight_library OR NOT EXISTS "${boresight_root}/lib/${boresight_library}")
  set(boresight_FOUND FALSE)
  set(boresight_NOT_FOUND_MESSAGE "${boresight_root}/lib has no library for ${CMAKE_SYSTEM_NAME} on \
${boresight_processor} with ${CMAKE_SIZEOF_VOID_P}-byte pointers. Build Boresight from its source instead.")
  return()
endif()

add_library(boresight::boresight SHARED IMPORTED)
set_target_properties(boresight::boresight PROPERTIES
  INTERFACE_INCLUDE_DIRECTORIES "${boresight_root}/include"
  IMPORTED_LOCATION "${boresight_root}/lib/${boresight_library}")
if(WIN32)
  set_target_properties(boresight::boresight PROPERTIES IMPORTED_IMPLIB "${boresight_root}/lib/windows-x86_64/boresight.lib")
endif()
