#pragma once

#include "base/field_tree.h"
#include "formats/content.h"
#include "formats/evidence.h"
#include "formats/reading.h"

#include <span>

namespace benchlens {

/// One kind of file. Readers hold no state and run on many threads at once.
class Reader
{
public:
    virtual ~Reader() = default;

    /// The name that `--as` takes.
    virtual QString kind() const = 0;

    /// A quick look, which must not parse. The first reader that recognises a file and reads it has it.
    virtual bool recognises(const Evidence& evidence) const = 0;

    /// A still quicker look. A reader that expects a file is asked before the others, which spares their searches, and
    /// before a JSON list is taken for a list of whole files.
    virtual bool expects(const Evidence& /*evidence*/) const { return false; }

    /// Gives nothing where only parsing shows that the content is of another kind, as among protobuf messages.
    /// Throws ReadError for content that is of this kind and damaged. `options.kind` is set if the user insists.
    virtual std::optional<Reading> read(const Content& content, const ReadOptions& options) const = 0;

    /// Every field of one run of content that read() accepted. Unless overridden, the content as one JSON object.
    virtual Field fields(const Content& content, int record) const;

    /// For a format that is a folder: the one run that the files with Role::Part in it make. Unless overridden, their
    /// measurements pool.
    virtual Run join(const std::vector<Run>& parts) const;
};

/// The registry, in the order in which readers are asked.
std::span<const Reader* const> readers();

/// Throws ReadError for an unknown kind.
const Reader& readerOf(const QString& kind);

const Reader& entriesReader();
const Reader& testResultsReader();
const Reader& tfRecordReader();
const Reader& perfZeroReader();
const Reader& googleBenchmarkReader();
const Reader& googleCsvReader();
const Reader& googleConsoleReader();
const Reader& tableReader();
const Reader& runFileReader();
const Reader& autotuneReader();
const Reader& tensorReader();

inline Problem problemOf(Problem::Kind kind, const ReadError& error)
{
    return {.kind = kind, .cause = error.cause, .place = error.place};
}

} // namespace benchlens
