# The libraries that read models.
block()
  set(features POINT_CLOUD_COMPRESSION MESH_COMPRESSION NORMAL_ENCODING STANDARD_EDGEBREAKER
    PREDICTIVE_EDGEBREAKER BACKWARDS_COMPATIBILITY)
  list(TRANSFORM features REPLACE ".+" "#define DRACO_\\0_SUPPORTED\n")
  list(JOIN features "" features)
  header(draco/draco/draco_features.h "${features}")
  library(draco AS lintel::draco FOLDER draco/src INCLUDES .
    FILES draco/attributes/*.cc draco/core/*.cc draco/metadata/*.cc draco/compression/decode.cc
    draco/compression/*/*decod*.cc draco/compression/point_cloud/algorithms/*decoder.cc
    draco/mesh/corner_table.cc draco/mesh/mesh.cc draco/mesh/mesh_attribute_corner_table.cc
    draco/mesh/mesh_misc_functions.cc draco/point_cloud/point_cloud.cc
    EXCEPT "[a-z_]*test|[a-z_]*encoder\\.")

  set(ASSIMP_VERSION_MAJOR 5)
  set(ASSIMP_VERSION_MINOR 2)
  turn_on(ASSIMP_VERSION_PATCH ASSIMP_PACKAGE_VERSION GIT_COMMIT_HASH)
  configure_file(${from}/assimp/revision.h.in ${made}/assimp/revision.h)
  configure_file(${from}/assimp/include/assimp/config.h.in ${made}/assimp/assimp/config.h)

  # Every format and every step is in unless it is named.
  file(READ ${from}/assimp/code/Common/ImporterRegistry.cpp formats)
  file(READ ${from}/assimp/code/Common/PostStepRegistry.cpp steps)
  string(REGEX MATCHALL "ASSIMP_BUILD_NO_[A-Z0-9_]+" left_out "${formats} ${steps}")
  list(FILTER left_out EXCLUDE REGEX
    "NO_((OBJ|FBX|X|GLTF|GLTF1)_IMPORTER|(TRIANGULATE|GENVERTEXNORMALS|VALIDATEDS|ARMATUREPOPULATE|MAKELEFTHANDED|FLIPUVS|FLIPWINDINGORDER)_PROCESS)$")
  library(assimp AS PkgConfig::LintelAssimp FOLDER assimp INCLUDES include code
    contrib/rapidjson/include
    LINKS port_zlib port_headers DEFINES ${left_out} ASSIMP_BUILD_NO_EXPORT ASSIMP_BUILD_NO_OWN_ZLIB
    RAPIDJSON_HAS_STDSTRING=1 RAPIDJSON_NOMEMBERITERATORCLASS
    FILES code/Common/*.cpp code/Material/*.cpp code/CApi/CInterfaceIOWrapper.cpp
    code/AssetLib/Obj/*.cpp code/AssetLib/FBX/*.cpp code/AssetLib/X/*.cpp code/AssetLib/glTF/*.cpp
    code/PostProcessing/ConvertToLH*.cpp code/PostProcessing/GenVertex*.cpp
    code/PostProcessing/ProcessHelper.cpp code/PostProcessing/Triangulate*.cpp
    code/PostProcessing/Validate*.cpp code/PostProcessing/Armature*.cpp
    EXCEPT "[A-Za-z]*Export|Zip|Bitmap|Subdivision|StandardShapes|TargetAnimation|SGSpatial")

  # Most of the time that their files take is in the headers.
  set_target_properties(port_draco port_assimp PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 12)
  get_target_property(files port_assimp SOURCES)
  list(FILTER files INCLUDE REGEX "Importer\\.cpp|Parser\\.cpp|Tokenizer\\.cpp|Assimp\\.cpp")
  set_source_files_properties(${files} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endblock()
