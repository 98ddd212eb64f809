#pragma once

#include "results/tuning.h"

#include <autotune.pb.h>

#include <unordered_map>

namespace benchlens {

/// "BlockLevelEmitter" and "BLOCK_LEVEL_EMITTER" are one backend, and so are "CUBLAS_FISSION" and "Cublas".
QString backendName(const QString& written);

/// From any key or configuration message. `backend` is the file's name for it, if it gives one.
TuningConfig choiceOf(const google::protobuf::Message& config, const QString& backend = {});

TuningConfig choiceInCache(const xla::AutotuneEntry::Config& config);

/// Those that were timed, and then those that failed.
std::vector<Candidate> candidatesOf(const xla::AllRawConfigProfiles::Instruction& instruction);

/// Remembers the choices that it has spelled out, since a log repeats a few of them very many times.
class CandidateReader
{
public:
    Candidate read(const xla::AutotuneResult& result);

private:
    std::unordered_map<std::string, TuningConfig> m_known;
};

} // namespace benchlens
