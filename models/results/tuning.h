#pragma once

#include "results/benchmark_family.h"
#include "results/metric_meaning.h"

#include <QStringList>

#include <memory>
#include <optional>
#include <vector>

namespace benchlens {

/// A way to run an op, in one spelling whichever release of its tuner wrote it.
struct TuningConfig {
    Name backend;                  ///< "triton", "cublas", "native_emitter"...
    QString config;                ///< "block_m=32 block_n=32"; what equals its default is left out
    bool isLibraryAssumed = false; ///< the file says only "a BLAS" or "a DNN library"

    QString describe() const;
    /// Those of `config`, in its order.
    std::vector<Parameter> parameters() const;
};

/// "backend: triton → cublas", or "block_m: 32 → 64" and so on. Empty for one choice in two spellings.
QStringList changesBetween(const TuningConfig& before, const TuningConfig& after);

struct CandidateFailure {
    Name kind; ///< as XLA names it, such as "WRONG_RESULT" or "DISQUALIFIED"; or "DENYLISTED"
    QString message;
    QString reference; ///< the choice that it was checked against

    /// What its like have in common: the message without its figures and context, or else the kind.
    QString cause() const;
    /// The message up to where it begins to quote the program.
    QString gist() const;
};

struct Candidate {
    TuningConfig choice;
    qint64 nanoseconds = 0; ///< 0: not measured
    qint64 scratchBytes = 0;
    std::shared_ptr<const CandidateFailure> failure;
    double exactSeconds = 0;     ///< where the tuner records more digits than nanoseconds have
    double score = notANumber;   ///< where the tuner optimises something other than time
    std::vector<double> samples; ///< in seconds, where it keeps them

    /// Nothing where not measured.
    std::optional<double> recordedSeconds() const;
    /// Nothing also for the 1 ns that hand-written files hold in place of a time.
    std::optional<double> realSeconds() const;
};

struct TunedOp {
    /// How the winner comes out of the candidates.
    enum class Rule : std::uint8_t { Recorded, NewTuner, OldTuner, Fastest, None };

    Rule rule = Rule::Recorded;
    Name device;
    Name deviceClass; ///< what stays the same across spellings and library versions: "CUDA 8.0, 108 cores"
    int entryVersion = 0;
    QString hlo;
    bool isHloRebuilt = false; ///< put together from the little that a log says
    QString instruction;       ///< a log's name for it
    QString origin;            ///< "jit(f)/dot_general"
    QString cacheKey;          ///< all that a cache knows it by
    QString selectedBackend;
    std::vector<Candidate> candidates;
    Name scoreName; ///< set if the tuner optimises the candidates' scores
    Direction better = Direction::Lower;

    /// What the tuner optimises: the time, or else the score.
    std::optional<double> objectiveOf(const Candidate& candidate) const;
    Unit objectiveUnit() const { return scoreName.isEmpty() ? Unit::seconds() : Unit::none(); }
};

/// What an op is and computes.
struct OpFacts {
    QString name; ///< "matmul f32 512x512x512", which is M by N by K
    QString kind; ///< "matmul", "conv", "reduce", "transpose", "fusion", "call" or "unknown"
    QStringList operands;
    QString result;
    std::optional<double> flops;
    /// Equal for one op in the spellings of different XLA releases. Empty where the file says too little.
    QString signature;
    std::optional<double> bytes; ///< of its operands and its result
};

/// These point into the op.
struct Ranking {
    const Candidate* winner = nullptr;
    const Candidate* runnerUp = nullptr; ///< the fastest of the others that survived
    bool isNearTie = false;              ///< so close that another run may well choose otherwise
};

/// The rules of the program that tuned the ops. Each is implemented beside that program's reader.
class Tuner
{
public:
    virtual ~Tuner() = default;

    virtual QString name() const = 0;
    virtual OpFacts factsOf(const TunedOp& op) const = 0;
    virtual Ranking rank(const TunedOp& op) const = 0;
    /// The name that the op has, or would have, in the tuner's cache.
    virtual QString cacheKeyOf(const TunedOp& op) const = 0;
};

/// What an autotune file, or a cache folder, holds.
struct Tuning {
    enum class Kind : std::uint8_t { Results, Logs, Cache, Denylist };

    Kind kind = Kind::Results;
    const Tuner* tuner = nullptr;
    int fileVersion = 0;
    bool isText = false;
    bool isWrapped = false; ///< compressed, or with a byte-order mark
    bool isCutOff = false;
    bool hasNewCacheFormat = false; ///< its keys are fingerprints, which XLA loads only under a flag
    QStringList unknownFields;      ///< passed over in a text
    std::vector<TunedOp> ops;
    bool isNamedByFile = false;        ///< only the file's name tells which kernel it is about
    std::vector<Parameter> validators; ///< versions that the program that loads it must have
    QStringList overriddenOps;         ///< named again with another choice, which is never loaded
};

} // namespace benchlens
