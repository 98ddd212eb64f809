#pragma once

#include "formats/reader.h"
#include "formats/result_files.h"
#include "results/text.h"

#include <QFileInfo>

namespace benchlens {

/// Calls `use` with the content of each of a run's files, as it was when the run was read.
template <class Use>
std::optional<Problem> forEachSourceContent(const Run& run, const Use& use)
{
    for (const SourceFile& file : run.source.files) {
        try {
            if (const QFileInfo info(file.path); info.exists() && !info.isFile())
                throw ReadError(phrase("is a pipe, and this has to read it twice; save it as a file first"));
            const Content content = Content::fromFile(file.path);
            if (content.hash() != file.hash)
                throw ReadError(phrase("has changed since it was read; open it again"));
            use(content);
        } catch (const ReadError& error) {
            return Problem{.path = file.path, .cause = error.cause, .place = error.place};
        }
    }
    return std::nullopt;
}

} // namespace benchlens
