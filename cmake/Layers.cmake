# sphlume_layer(FOLDER [PROGRAM name] [USES layers...] [PUBLIC libraries...] [PRIVATE libraries...])
#
# Makes a target of src/FOLDER. Its headers are reached through an include folder that holds nothing
# else, so a layer cannot include one that it does not use, and dependencies run one way.
function(sphlume_layer folder)
  cmake_parse_arguments(PARSE_ARGV 1 LAYER "" "PROGRAM" "USES;PUBLIC;PRIVATE")
  file(GLOB sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/${folder}/*.cpp)
  if(LAYER_PROGRAM)
    set(target ${LAYER_PROGRAM})
    add_executable(${target} ${sources})
  else()
    set(target sphlume_${folder})
    add_library(${target} STATIC ${sources})
  endif()

  set(view ${PROJECT_BINARY_DIR}/layers/${folder})
  file(MAKE_DIRECTORY ${view})
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/src/${folder} ${view}/${folder} SYMBOLIC)
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${view}>)

  list(TRANSFORM LAYER_USES PREPEND sphlume_)
  target_link_libraries(${target} PUBLIC ${LAYER_USES} ${LAYER_PUBLIC} PRIVATE ${LAYER_PRIVATE})
endfunction()

# sphlume_module(FOLDER libraries...)
#
# Makes lib/sphlume/FOLDER.so of src/FOLDER, for the program to load when a case needs it.
function(sphlume_module folder)
  file(GLOB sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/${folder}/*.cpp)
  add_library(sphlume_${folder} MODULE ${sources})
  set_target_properties(sphlume_${folder} PROPERTIES PREFIX "" OUTPUT_NAME ${folder}
                                                     LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/sphlume)
  target_link_libraries(sphlume_${folder} PRIVATE ${ARGN})
  install(TARGETS sphlume_${folder} DESTINATION lib/sphlume)
endfunction()
