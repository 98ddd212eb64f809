#pragma once

#include "base/problem.h"
#include "results/configuration.h"
#include "results/measurements.h"

#include <memory>

namespace benchlens {

struct Commit {
    QString id; ///< a hash or a changelist number; empty where not recorded
    std::optional<qint64> changelist;
    std::optional<double> date; ///< Unix seconds
    QString subject;
    QString branch;               ///< as branchName gives it
    std::optional<qint64> number; ///< rises along the main line, as a changelist does, but is no name for it
};

/// Without "refs/heads/" or "origin/". Empty for what CI systems write where they know no branch.
QString branchName(const QString& recorded);

/// Abbreviates a hash; any other identifier is short already, or would lose its meaning.
QString shortCommit(const QString& id);

/// What the user declares about times in TensorFlow files, which do not say it themselves.
struct TimeBasis {
    std::optional<double> secondsPerUnit; ///< unset: seconds, unless the writer is known to use another unit
    bool isTotal = false;                 ///< divide by `iters`
    friend bool operator==(const TimeBasis&, const TimeBasis&) = default;
};

struct KnownCommits;

struct OriginFile {
    QString path;
    size_t hash = 0;
    std::shared_ptr<const std::string> bytes; ///< for a file that a library holds
};

/// Where a run was read from: enough to find its record again, and to notice that it has changed.
struct Origin {
    QString path;                     ///< the file, or the folder of the entry files
    std::vector<OriginFile> files;    ///< none for a run that was never saved
    int record = 0;                   ///< which run of the file
    bool isAmongJsonElements = false; ///< `record` is then the element, which is read like a file of its own
    QString kind;                     ///< the reader's name, as `--as` takes it
    QString format;                   ///< for people: "TestResults (JSON)"
    QString root;                     ///< the path that the user opened
    QString topName;                  ///< the first path component below the root
    QString part;                     ///< what the file calls this run among its others: a package, a job, a baseline
    TimeBasis timeBasis;
    QStringList columns;           ///< as ReadOptions has them
    bool declaresTimeUnit = false; ///< so that `timeBasis` does not apply
    bool isInLibrary = false;      ///< `record` is then its number there
    QString idInLibrary;
    std::shared_ptr<const KnownCommits> commits;

    /// Names the place, so it stays the same when the run is renamed or its file is written again.
    QString key() const { return path + u'#' + QString::number(record); }
    /// Stands for all the files. Without any, the path.
    const QString& firstFile() const { return files.empty() ? path : files.front().path; }
    int recordInContent() const { return isAmongJsonElements || isInLibrary ? 0 : record; }
};

/// Of a file that joins the rows of several processes, where a repeated name may be a rerun or another benchmark.
struct JoinedProcesses {
    std::vector<Name> repeated;
    std::optional<Measurements> apart; ///< set if the run pools them: the same rows as "name", "name #2" and so on
};

inline constexpr const char* variantKey = "run.variant";

struct Tensor;
struct Tuning;

struct Run;
using RunPtr = std::shared_ptr<const Run>;
using Runs = std::vector<RunPtr>;

/// Has the runs that are not held whole.
class RunStore
{
public:
    virtual ~RunStore() = default;
    /// In the order of the outlines. It may throw.
    virtual Runs wholeRunsOf(const Runs& outlines) const = 0;
    /// The same, but a damaged or removed run is null, and gives a problem.
    virtual Runs readableRunsOf(const Runs& outlines, std::vector<Problem>& problems) const = 0;
};

struct Run {
    QString name;
    Name suite;
    Commit commit;
    std::optional<double> startTime; ///< Unix seconds
    bool isPresubmit = false;        ///< it measured code that was not submitted
    Configuration configuration;
    Measurements measurements;
    Origin origin;
    double duration = 0;                  ///< in seconds; 0 where not recorded
    std::shared_ptr<const Tuning> tuning; ///< set for an autotune file, which has no measurements
    std::shared_ptr<const Tensor> tensor; ///< likewise for a tensor
    /// Set where versions of the writer report the same work differently: "Google Benchmark 1.9.0 to 1.9.4".
    Name convention;
    std::shared_ptr<const JoinedProcesses> joined;
    /// Set for a run that is not whole. An outline has a few of its benchmarks, and only a history takes it. A run that
    /// is only listed has none, and no analysis takes it.
    std::shared_ptr<const RunStore> store;
    int unreadBenchmarks = 0;

    bool isWhole() const { return !store; }
    bool isOnlyListed() const { return store && measurements.benchmarks().empty(); }
    Run asOutline(std::shared_ptr<const RunStore> whole) &&;

    /// The set-up that the writer or the user named; mostly empty. History also finds variants that have no name.
    QString variant() const { return configuration.text(variantKey); }
    bool isBenchmarkRun() const { return !tuning && !tensor; }
    /// The recorded commit, or else the name of the folder or file that stands for it.
    const QString& commitOrFolder() const { return commit.id.isEmpty() ? origin.topName : commit.id; }
};

} // namespace benchlens
