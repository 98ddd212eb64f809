#include "sources/files/rereading.h"

#include "base/paths.h"
#include "base/text.h"
#include "formats/containers/archive.h"
#include "formats/json/json_text.h"
#include "formats/reader.h"
#include "results/units.h"

#include <QFileInfo>

namespace benchlens {
namespace {

ReadError hasChanged()
{
    return ReadError(Tr::tr("has changed since it was read; open it again"));
}

Content unchangedContentOf(const OriginFile& source)
{
    if (source.bytes)
        return Content(*source.bytes);
    if (const QFileInfo info(source.path); info.exists() && !info.isFile())
        throw ReadError(Tr::tr("is a pipe, and this has to read it twice; save it as a file first"));
    QFile file(source.path);
    openForReading(file);
    Content content(storedBytesOf(file));
    if (content.hash() != source.hash)
        throw hasChanged();
    return content;
}

/// In one pass, since an archive has no index and a run can have thousands of files.
std::map<QString, Content> unchangedMembers(const QString& archive, const std::vector<OriginFile>& sources)
{
    QHash<QString, size_t> hashes;
    for (const OriginFile& source : sources)
        hashes.insert(source.path, source.hash);
    QFile file(archive);
    openForReading(file);
    std::map<QString, Content> found;
    const auto ignore = [](const auto&...) {};
    walkArchive(
        file, archive,
        {.wants = [&](const QString& path) { return hashes.contains(path) || isAtOrBelow(sources.front().path, path); },
         .onFile =
             [&](const QString& path, std::string bytes) {
                 if (Content content(std::move(bytes), file.size()); content.hash() == hashes.value(path))
                     found.emplace(path, std::move(content));
             },
         .onLink = ignore,
         .onOther = ignore,
         .onProblem = ignore,
         .isDone = [&] { return found.size() == sources.size(); }});
    if (found.size() != sources.size())
        throw hasChanged();
    return found;
}

} // namespace

std::optional<Problem> forEachSourceContent(const Run& run, const std::function<void(const Content&)>& use)
{
    const auto useOwnPart = [&](const Content& content) {
        if (run.origin.isAmongJsonElements)
            use(Content(std::string(jsonElementsOf(content.text()).objects.at(run.origin.record))));
        else
            use(content);
    };
    std::map<QString, Content> members;
    for (const OriginFile& file : run.origin.files) {
        const auto load = [&] {
            if (const QString archive = storedFileOf(file.path); archive != file.path && members.empty() && !file.bytes)
                members = unchangedMembers(archive, run.origin.files);
            return members.empty() ? unchangedContentOf(file) : members.at(file.path);
        };
        if (std::optional<Problem> problem = tryContent(load, useOwnPart)) {
            problem->path = file.path;
            return problem;
        }
    }
    return std::nullopt;
}

ContentSource contentsOf(const Run& run)
{
    return run.origin.files.empty() ? ContentSource() : std::bind_front(forEachSourceContent, std::cref(run));
}

} // namespace benchlens
