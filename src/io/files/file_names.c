// Tells whether a file's name says another format than the one that it is to hold.
#include <string.h>

#include "base/error.h"
#include "boresight/io.h"

// Each list of extensions has a space at both ends.
static const struct {
    const char *name, *advice, *extensions;
} formats[] = {
    [BORE_FILE_GLTF] = {"a glTF model", ".glb or .gltf", " glb gltf vrm "},
    [BORE_FILE_JSON] = {"JSON", ".json", " json jsonc json5 txt "},
    [BORE_FILE_CSV] = {"CSV", ".csv", " csv txt "},
    [BORE_FILE_SVG] = {"an SVG picture", ".svg", " svg xml "},
};

// An extension that isn't here, such as a studio's own ".rig" or a build's ".tmp", says nothing of the format.
static const char known_extensions[] =
    " glb gltf vrm json jsonc json5 txt csv svg xml"
    // Models, scenes and animation
    " 3dm 3ds 3mf abc anim b3d bin blend bvh c4d dae drc dwg dxf escn fbx gl2 iges iqm lwo lxo ma max mb md2 md3 "
    "md5anim"
    " md5mesh mdl mesh mtl obj off ozz ply pmd pmx prefab res scn skp smd step stl stp tres tscn uasset umap unity"
    " unitypackage usd usda usdc usdz vmd vox vrma wrl x x3d"
    // Pictures, film and sound
    " ai apng avi avif basis bmp dds emf eps exr gif hdr heic ico jpeg jpg jxl ktx ktx2 mkv mov mp3 mp4 ogg pbm pgm png"
    " ppm ps psd svgz tga tif tiff wav webm webp wmf xcf"
    // Documents and data
    " cfg db doc docx htm html ini jsonl md ndjson numbers ods odt parquet pdf ppt pptx rtf sqlite tab toml tsv xls "
    "xlsb"
    " xlsm xlsx yaml yml"
    // Archives, programs and source
    " 7z br bz2 c cpp cs css dll dylib exe gd gz h js lua mjs py rar sh so tar tgz ts wasm xz zip zst ";

bool bore_file_check_name(const char *path, bore_file_format format, bore_error *error) {
    const char *dot = strrchr(path, '.');
    char spaced[sizeof " unitypackage "];
    if (!dot || strchr(dot, ' ') || !bore_format(spaced, sizeof spaced, " %s ", dot + 1)) {
        return true;
    }
    return !bore_holds_folded(known_extensions, spaced) || bore_holds_folded(formats[format].extensions, spaced) ||
           bore_fail(error, BORE_INVALID, "\"%s\" would hold %s, but %s says another format. End the name in %s.", path,
                     formats[format].name, dot, formats[format].advice);
}
