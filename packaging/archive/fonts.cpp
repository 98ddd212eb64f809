// Adds the archive's fonts to the host's. Only an environment variable could tell fontconfig of them otherwise, and
// the programs that Benchlens starts would inherit it.
#include <dlfcn.h>
#include <fontconfig/fontconfig.h>

#include <filesystem>

namespace {

bool loadFonts()
{
    Dl_info self{};
    dladdr(reinterpret_cast<void*>(&loadFonts), &self);
    const std::filesystem::path file = std::filesystem::path(self.dli_fname).replace_filename("fonts/fonts.conf");
    FcConfig* config = FcConfigCreate();
    FcConfigParseAndLoad(config, nullptr, FcFalse); // the host's settings, if it has any
    FcConfigParseAndLoad(config, reinterpret_cast<const FcChar8*>(file.c_str()), FcTrue);
    const bool isSet = FcConfigSetCurrent(config);
    FcConfigDestroy(config);
    return isSet;
}

} // namespace

/// Takes the place of fontconfig's own, which Qt calls before it lists the fonts.
FcBool FcInit()
{
    static const bool isLoaded = loadFonts();
    return isLoaded;
}
