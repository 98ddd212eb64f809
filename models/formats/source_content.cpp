#include "formats/source_content.h"

#include "formats/reader.h"
#include "results/text.h"
#include "results/units.h"

#include <QFileInfo>

namespace benchlens {
namespace {

Content unchangedContentOf(const SourceFile& file)
{
    if (const QFileInfo info(file.path); info.exists() && !info.isFile())
        throw ReadError(phrase("is a pipe, and this has to read it twice; save it as a file first"));
    Content content = Content::fromFile(file.path);
    if (content.hash() != file.hash)
        throw ReadError(phrase("has changed since it was read; open it again"));
    return content;
}

} // namespace

std::optional<Problem> tryContent(const std::function<Content()>& load, const std::function<void(const Content&)>& use)
{
    try {
        const Content content = load();
        const MemoryBudget budget(content.storedSize());
        use(content);
        return std::nullopt;
    } catch (const ReadError& error) {
        return problemOf(Problem::Kind::Unreadable, error);
    } catch (const MemoryBudget::Exceeded& exceeded) {
        return Problem{.cause = phrase("holds too much for its size: reading it would take more than %1 of memory; if "
                                       "it is compressed, decompress it to raise that limit",
                                       formatValue(static_cast<double>(exceeded.limit), Unit::Bytes))};
    } catch (const std::bad_alloc&) {
        return Problem{.cause = phrase("there is not enough memory to read it")};
    }
}

std::optional<Problem> forEachSourceContent(const Run& run, const std::function<void(const Content&)>& use)
{
    // A file that has been read is no endless one, and all its fields take far more room than its results did.
    const auto useWithMoreRoom = [&](const Content& content) {
        const MemoryBudget budget(std::max(content.storedSize(), std::min(content.bytes().size(), size_t{40} << 20)));
        use(content);
    };
    for (const SourceFile& file : run.source.files) {
        if (std::optional<Problem> problem = tryContent([&] { return unchangedContentOf(file); }, useWithMoreRoom)) {
            problem->path = file.path;
            return problem;
        }
    }
    return std::nullopt;
}

} // namespace benchlens
