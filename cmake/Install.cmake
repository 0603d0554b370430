# The installed tree, and the Debian package of it. Everything in it is found from the program's own place.
#
#   bin/sphlume  lib/sphlume/*.so  share/sphlume/{presets,kernels,examples,python}  include/  lib/cmake/Sphlume
#
# A wheel has lib and share inside the Python package, and a script in place of the program.

# The build folder has the same shape, with links to the sources.
set(share ${PROJECT_BINARY_DIR}/share/sphlume)
if(IS_SYMLINK ${share})
  file(REMOVE ${share})
endif()
file(MAKE_DIRECTORY ${share})
foreach(folder resources/presets resources/kernels examples python)
  cmake_path(GET folder FILENAME name)
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${folder} ${share}/${name} SYMBOLIC)
  if(NOT (SKBUILD AND folder STREQUAL python))
    install(DIRECTORY ${folder} DESTINATION share/sphlume REGEX "/(__pycache__|build|[^/]*-out)$" EXCLUDE)
  endif()
endforeach()
install(DIRECTORY include/ DESTINATION include)

include(CMakePackageConfigHelpers)
set_target_properties(sphlume_interface PROPERTIES EXPORT_NAME plugin)
install(TARGETS sphlume_interface EXPORT Sphlume INCLUDES DESTINATION include)
install(EXPORT Sphlume NAMESPACE Sphlume:: FILE SphlumeConfig.cmake DESTINATION lib/cmake/Sphlume)
write_basic_package_version_file(SphlumeConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${PROJECT_BINARY_DIR}/SphlumeConfigVersion.cmake DESTINATION lib/cmake/Sphlume)
if(SKBUILD)
  set_target_properties(sphlume PROPERTIES EXCLUDE_FROM_ALL ON)
  return()
endif()

install(TARGETS sphlume EXPORT Sphlume)
install(FILES README.md CHANGELOG.md LICENSE DESTINATION share/doc/sphlume)
install(DIRECTORY docs DESTINATION share/doc/sphlume)
# The manual links to these.
file(CREATE_LINK ../../sphlume/examples ${PROJECT_BINARY_DIR}/examples SYMBOLIC)
file(CREATE_LINK ../../sphlume ${PROJECT_BINARY_DIR}/resources SYMBOLIC)
install(FILES ${PROJECT_BINARY_DIR}/examples ${PROJECT_BINARY_DIR}/resources DESTINATION share/doc/sphlume)
# Under /usr, this shows Debian's Python to the package.
file(WRITE ${PROJECT_BINARY_DIR}/sphlume.pth "../../../share/sphlume/python\n")
install(FILES ${PROJECT_BINARY_DIR}/sphlume.pth DESTINATION lib/python3/dist-packages)

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The Sphlume project")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
string(JOIN ", " CPACK_DEBIAN_PACKAGE_DEPENDS "pocl-opencl-icd | opencl-icd" python3-h5py python3-jinja2
       python3-matplotlib python3-numpy python3-pandas python3-scipy python3-tqdm)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "python3-vtk9 | python3-paraview")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS paraview)
include(CPack)
