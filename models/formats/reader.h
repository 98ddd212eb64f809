#pragma once

#include "base/field_tree.h"
#include "formats/content.h"
#include "formats/reading.h"

namespace benchlens {

/// One kind of file. Readers hold no state and run on many threads at once.
class Reader
{
public:
    virtual ~Reader() = default;

    /// The name that `--as` takes.
    virtual QString kind() const = 0;

    /// Gives nothing without positive evidence that the content is of this kind, unless `options.kind` insists.
    /// Throws ReadError for content that is of this kind and damaged.
    virtual std::optional<Reading> read(const Content& content, const ReadOptions& options) const = 0;

    /// Every field of one run of content that read() accepted.
    virtual Field fields(const Content& content, int record) const = 0;
};

/// Throws ReadError for an unknown kind.
const Reader& readerOf(const QString& kind);

const Reader& entriesReader();
const Reader& testResultsReader();
const Reader& tfRecordReader();
const Reader& perfZeroReader();
const Reader& googleBenchmarkReader();
const Reader& autotuneReader();
const Reader& tensorReader();

inline Problem problemOf(Problem::Kind kind, const ReadError& error)
{
    return {.kind = kind, .cause = error.cause, .place = error.place};
}

} // namespace benchlens
