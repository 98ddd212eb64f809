#include "base/text.h"
#include "formats/protobuf/message_fields.h"
#include "formats/reader.h"
#include "formats/xla/autotune_message.h"
#include "formats/xla/choices.h"
#include "formats/xla/devices.h"
#include "formats/xla/logged_op.h"
#include "formats/xla/xla_tuner.h"

namespace benchlens {
namespace {

DeviceFacts libraryFacts(const xla::ComputeCapability& capability, const xla::CudnnVersion& dnn,
                         const std::string& blas)
{
    DeviceFacts facts;
    if (const int first = capability.major() | capability.major_version(); first != 0)
        facts.insert("gpu.compute_capability",
                     asText(first) + u'.' + asText(capability.minor() | capability.minor_version()));
    if (const int first = dnn.major() | dnn.major_version(); first != 0)
        facts.insert("version.dnn", asText(first) + u'.' + asText(dnn.minor() | dnn.minor_version()) + u'.' +
                                        asText(dnn.patch() | dnn.patch_version()));
    if (!blas.empty())
        facts.insert("version.blas", asText(blas));
    return facts;
}

/// Collects the ops of any of the messages.
class TuningBuilder
{
public:
    void add(const xla::AutotuneResults& results)
    {
        m_tuning.fileVersion = results.version();
        for (const auto* entries : {&results.dots(), &results.convs(), &results.results()}) {
            for (const xla::AutotuneResults::Entry& entry : *entries) {
                TunedOp op{.entryVersion = entry.version(),
                           .hlo = asText(entry.hlo()),
                           .candidates = {m_candidates.read(entry.result())}};
                addOn(asText(entry.device()), std::move(op));
            }
        }
    }

    void add(const xla::AutotuningLogs& logs)
    {
        m_tuning.kind = Tuning::Kind::Logs;
        for (const xla::AutotuningLog& log : logs.logs())
            add(log);
    }

    void add(const xla::AutotuningLog& log)
    {
        m_tuning.kind = Tuning::Kind::Logs;
        TunedOp op = loggedOp(log);
        for (const xla::AutotuneResult& result : log.results())
            op.candidates.push_back(m_candidates.read(result));
        addOn(libraryFacts(log.compute_capability(), log.cudnn_version(), log.blas_version()), std::move(op));
    }

    void add(const xla::AutotuneResult& result)
    {
        m_tuning.kind = Tuning::Kind::Cache;
        m_tuning.ops.push_back({.candidates = {m_candidates.read(result)}});
    }

    void add(const xla::AutotuneCache& cache)
    {
        m_tuning.kind = Tuning::Kind::Cache;
        for (const xla::AutotuneEntry& entry : cache.entries())
            add(entry);
    }

    void add(const xla::AutotuneEntry& entry)
    {
        m_tuning.kind = Tuning::Kind::Cache;
        m_tuning.hasNewCacheFormat = true;
        const xla::AutotuneEntry::Target& target = entry.key().target();
        addOn(asText(target.device()), {.origin = asText(target.explicit_version()),
                                        .cacheKey = asText(target.hlo_fingerprint()),
                                        .candidates = {{choiceInCache(entry.value().optimal_config())}}});
    }

    void add(const xla::AllRawConfigProfiles& log)
    {
        m_tuning.kind = Tuning::Kind::Logs;
        for (const xla::AllRawConfigProfiles::Instruction& instruction : log.instruction_profiles())
            addOn(asText(log.device()), {.rule = TunedOp::Rule::NewTuner,
                                         .hlo = asText(instruction.hlo_text()),
                                         .origin = asText(log.explicit_version()),
                                         .cacheKey = asText(instruction.hlo_fingerprint()),
                                         .candidates = candidatesOf(instruction)});
    }

    void add(const xla::AlgorithmDenylist& denylist)
    {
        m_tuning.kind = Tuning::Kind::Denylist;
        const auto denied = std::make_shared<const CandidateFailure>(CandidateFailure{Name("DENYLISTED")});
        for (const xla::AlgorithmDenylist::Entry& entry : denylist.entries()) {
            TunedOp op{.rule = TunedOp::Rule::None, .hlo = asText(entry.hlo())};
            for (const xla::AlgorithmDenylist::Algorithm& algorithm : entry.algos())
                op.candidates.push_back({.choice = choiceOf(algorithm), .failure = denied});
            addOn(libraryFacts(entry.cc(), entry.cudnn_version(), entry.blas_version()), std::move(op));
        }
    }

    template <class... Messages>
    void addAnyOf(const google::protobuf::Message& message)
    {
        ((message.GetDescriptor() == Messages::descriptor() ? add(static_cast<const Messages&>(message)) : void()),
         ...);
    }

    Tuning& tuning() { return m_tuning; }
    std::vector<DeviceFacts> devices() const { return {m_devices.begin(), m_devices.end()}; }

private:
    void addOn(const QString& device, TunedOp op)
    {
        if (!m_devices.contains(device))
            m_devices.insert(device, deviceFactsOf(device));
        op.device = Name(device);
        op.deviceClass = Name(deviceClassOf(m_devices[device], device));
        m_tuning.ops.push_back(std::move(op));
    }

    /// For files that have no device string, only versions.
    void addOn(const DeviceFacts& facts, TunedOp op)
    {
        QStringList parts;
        for (auto fact = facts.cbegin(); fact != facts.cend(); ++fact)
            parts.append(fact.key().section(u'.', 1) + u' ' + *fact);
        m_devices.insert(parts.join(", "), facts);
        addOn(parts.join(", "), std::move(op));
    }

    Tuning m_tuning{.tuner = &xlaTuner()};
    CandidateReader m_candidates;
    QMap<QString, DeviceFacts> m_devices;
};

class AutotuneReader : public Reader
{
public:
    QString kind() const override { return "autotune"; }

    bool recognises(const Evidence& evidence) const override
    {
        return mayBeAutotune(evidence.content()) || !lookAlikeOf(evidence.content()).isEmpty();
    }

    std::optional<Reading> read(const Content& content, const ReadOptions& options) const override
    {
        if (const QString lookAlike = lookAlikeOf(content); !lookAlike.isEmpty())
            return Reading{.problems = {{.cause = lookAlike}}, .isForeign = true};
        const std::optional<AutotuneMessage> parsed = parseAutotune(content, !options.kind.isEmpty());
        if (!parsed)
            return {};
        TuningBuilder builder;
        builder.addAnyOf<xla::AutotuneResults, xla::AutotuningLogs, xla::AutotuningLog, xla::AutotuneResult,
                         xla::AutotuneCache, xla::AutotuneEntry, xla::AllRawConfigProfiles, xla::AlgorithmDenylist>(
            *parsed->message);
        Tuning& tuning = builder.tuning();
        tuning.isText = parsed->isText;
        tuning.isWrapped =
            !content.compression().isEmpty() || (parsed->isText && content.text().data() != content.bytes().data());
        tuning.isCutOff = parsed->cutAt.has_value();
        if (tuning.kind != Tuning::Kind::Denylist) // whose backend_config is open-ended, and left unread
            tuning.unknownFields = parsed->unknown;

        Reading reading{.runs = {Run()}};
        if (tuning.kind == Tuning::Kind::Cache && parsed->message->GetDescriptor() != xla::AutotuneCache::descriptor())
            reading.role = Reading::Role::Part;
        if (parsed->cutAt) {
            const QString kept = counted(std::ssize(tuning.ops), Tr::tr("complete entry"), Tr::tr("complete entries"));
            reading.problems.push_back({Problem::Kind::Incomplete,
                                        {},
                                        Tr::tr("the file is cut off here, after %1").arg(kept),
                                        *parsed->cutAt});
        }
        if (!tuning.unknownFields.isEmpty())
            reading.problems.push_back(passedOverNote(tuning.unknownFields));
        Run& run = reading.runs.front();
        run.origin.format =
            asText(parsed->message->GetDescriptor()->name()) + (parsed->isText ? " (text)" : " (binary)");
        run.origin.declaresTimeUnit = true;
        recordDevices(run.configuration, builder.devices());
        run.tuning = std::make_shared<const Tuning>(std::move(tuning));
        return reading;
    }

    Run join(const std::vector<Run>& parts) const override
    {
        auto tuning = std::make_shared<Tuning>(Tuning{.kind = Tuning::Kind::Cache, .tuner = &xlaTuner()});
        for (const Run& part : parts) {
            tuning->ops.push_back(part.tuning->ops.front());
            tuning->hasNewCacheFormat |= part.tuning->hasNewCacheFormat;
            tuning->unknownFields += part.tuning->unknownFields;
        }
        Run run = Reader::join(parts);
        run.tuning = tuning;
        return run;
    }

    Field fields(const Content& content, int /*record*/) const override
    {
        return fieldsOf(*parseAutotune(content, true)->message);
    }
};

} // namespace

const Reader& autotuneReader()
{
    static const AutotuneReader reader;
    return reader;
}

} // namespace benchlens
