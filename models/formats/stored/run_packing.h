#pragma once

#include "formats/content.h"
#include "results/run.h"

#include <QHash>
#include <QMutex>

namespace benchlens {

/// Something that many runs share, stored once under its digest.
struct SharedPart {
    QString digest;
    QByteArray bytes;
};

/// A run as a library stores it.
struct PackedRun {
    QByteArray data;
    SharedPart shape; ///< its benchmarks and metrics without their numbers; empty for an autotune file or a tensor
    SharedPart setup; ///< the settings that last from run to run
};

/// Safe to use on many threads at once. It remembers shared parts, since encoding one costs as much as reading a file.
class RunPacker
{
public:
    /// An autotune file or a tensor is kept as its `contents`, by name. `lasts` tells which settings go into `setup`.
    PackedRun pack(const Run& run, const ContentSource& contents, const std::function<bool(Name)>& lasts);

private:
    SharedPart shapeOf(Measurements blank);
    SharedPart setupOf(const QByteArray& encoded);

    QMutex m_mutex;
    QMultiHash<size_t, std::pair<Measurements, SharedPart>> m_shapes; ///< by fingerprint
    QHash<QByteArray, SharedPart> m_setups;
};

/// These throw ReadError for what is damaged.
Measurements unpackShape(const SharedPart& shape);
Configuration unpackSetup(const SharedPart& setup);
/// `path` becomes the origin's.
Run unpackRun(const QByteArray& data, const Measurements& shape, const Configuration& setup, const QString& path);

} // namespace benchlens
