#include "formats/xla/choices.h"

#include "base/text.h"
#include "formats/protobuf/message_fields.h"
#include "formats/protobuf/message_parsing.h"

#include <QHash>

#include <algorithm>
#include <google/protobuf/unknown_field_set.h>
#include <span>

namespace benchlens {
namespace {

using google::protobuf::Message;

/// The message that is set in the only oneof of `message`; null if none is.
const Message* chosenIn(const Message& message)
{
    const auto* field =
        message.GetReflection()->GetOneofFieldDescriptor(message, message.GetDescriptor()->oneof_decl(0));
    return field ? &message.GetReflection()->GetMessage(message, field) : nullptr;
}

QString valueText(const Field& field)
{
    if (field.isScalar())
        return QString(field.value).remove("NATIVE_EMITTER_TYPE_").replace(u' ', u'_');
    QStringList parts;
    for (const Field& child : field.children)
        parts.append(child.isScalar() || !child.children.empty() ? valueText(child) : "scalar");
    const bool holdsNumbers =
        field.kind == Field::Kind::List && !field.children.empty() && field.children.front().isScalar();
    return parts.isEmpty() ? "0" : parts.join(holdsNumbers ? u'x' : u',');
}

/// The fields that only have a number, which a newer XLA wrote, spelled out so that a difference in them shows.
QStringList unknownParts(const Message& message)
{
    const google::protobuf::UnknownFieldSet& unknown = message.GetReflection()->GetUnknownFields(message);
    const Field all = unknown.empty() ? Field() : fieldsOf(message);
    QStringList parts;
    for (int i = 0; i < unknown.field_count(); ++i) {
        const google::protobuf::UnknownField& field = unknown.field(i);
        const QString value = field.type() == google::protobuf::UnknownField::TYPE_LENGTH_DELIMITED
                                  ? QByteArray::fromStdString(std::string(field.length_delimited())).toHex()
                                  : all.children[all.children.size() - unknown.field_count() + i].value;
        parts.append("unknown_field_" + asText(field.number()) + u'=' + value);
    }
    return parts;
}

QString configText(const Message& config)
{
    static const QHash<QString, QString> newerSpellings = {{"tensor_ops_enabled=true", "math_type=TENSOR_OP_MATH"},
                                                           {"tensor_ops=true", "math_type=TENSOR_OP_MATH"},
                                                           {"split_k=1", ""},
                                                           {"num_ctas=1", ""},
                                                           {"is_cudnn_frontend=true", ""}};
    const std::string_view type = config.GetDescriptor()->name();
    // Algorithm 0 is a choice like any other, though protobuf leaves it out.
    const QString number = type == "GemmKey"                                                      ? "algorithm"
                           : type == "AlgorithmProto" || type == "ConvKey" || type == "Algorithm" ? "algo_id"
                                                                                                  : "";
    QStringList parts;
    if (!number.isEmpty())
        parts.append(number + u'=' +
                     asText(config.GetReflection()->GetInt64(config, config.GetDescriptor()->FindFieldByNumber(1))));
    const QStringList unknown = unknownParts(config);
    const Field all = fieldsOf(config);
    for (const Field& field : std::span(all.children).first(all.children.size() - unknown.size())) {
        if (field.name == "tuning_knobs") {
            for (const Field& knob : field.children)
                parts.append(u'k' + knob.name + u'=' + knob.value);
        } else if (number.isEmpty() || field.name != asText(config.GetDescriptor()->FindFieldByNumber(1)->name())) {
            const QString name =
                field.name == "output_tile_sizes" ? "output_tiles" : QString(field.name).replace(u' ', u'_');
            const QString part = name + u'=' + valueText(field);
            parts.append(newerSpellings.value(part, part));
        }
    }
    parts.removeAll(QString());
    if (type == "BlockLevelFusionConfig") // its tiles have had two field numbers
        parts.sort();
    return (parts + unknown).join(u' ');
}

TuningConfig choiceInAny(const xla::AutotuneResult::BackendConfigKey& key)
{
    const auto* type = findAnyType(key.config().type_url());
    if (const auto payload = type ? newMessage(type) : nullptr; payload && parseWire(key.config().value(), *payload))
        return choiceOf(*payload, asText(key.name()));
    const QByteArray bytes = QByteArray::fromStdString(key.config().value());
    return {Name(backendName(asText(key.name()))), bytes.isEmpty() ? QString() : "bytes=" + bytes.toHex()};
}

qint64 nanosecondsOf(const google::protobuf::Duration& time)
{
    constexpr qint64 longestSeconds = 1'000'000'000;
    return std::max<qint64>(0, std::clamp<qint64>(time.seconds(), -1, longestSeconds) * 1'000'000'000 + time.nanos());
}

} // namespace

QString backendName(const QString& written)
{
    QStringList words = wordsOf(written);
    words.removeAll("fission");
    return words.join(u'_').replace("blas_lt", "blaslt").replace("cu_dnn", "cudnn");
}

TuningConfig choiceOf(const Message& config, const QString& backend)
{
    if (const auto* key = dynamic_cast<const xla::AutotuneResult::BackendConfigKey*>(&config))
        return choiceInAny(*key);
    if (const Message* inner = dynamic_cast<const xla::BackendConfig*>(&config) ? chosenIn(config) : nullptr)
        return choiceOf(*inner, backend);
    static const QHash<QString, QString> usualBackends = {{"GemmKey", "cublas"},
                                                          {"TritonGemmKey", "triton"},
                                                          {"CustomKernelFusionKey", "custom_kernel"},
                                                          {"BlockLevelFusionConfig", "block_level_emitter"},
                                                          {"NativeEmitterBackendConfig", "native_emitter"},
                                                          {"LlvmKernelOptions", "llvm_kernel_emitter"},
                                                          {"BackendConfig", "unknown"}};
    const QString name =
        backend.isEmpty() ? usualBackends.value(asText(config.GetDescriptor()->name()), "cudnn") : backendName(backend);
    return {Name(name), configText(config), backend.isEmpty()};
}

TuningConfig choiceInCache(const xla::AutotuneEntry::Config& config)
{
    const std::string& name = xla::AutotuneEntry::Backend_Name(config.backend());
    const QString backend = config.backend() == 0 ? QString()
                            : name.empty()        ? "backend_" + asText(static_cast<int>(config.backend()))
                                                  : asText(name);
    return choiceOf(config.backend_config(), backend);
}

std::vector<Candidate> candidatesOf(const xla::AllRawConfigProfiles::Instruction& instruction)
{
    using Failure = xla::AllRawConfigProfiles::Failure;
    std::vector<Candidate> candidates;
    for (const xla::AllRawConfigProfiles::Profile& profile : instruction.config_profiles())
        candidates.push_back(
            {choiceInCache(profile.config()), nanosecondsOf(profile.run_time()), profile.scratch_bytes()});
    for (const Failure& failure : instruction.failed_configs()) {
        const std::string& kind = Failure::Kind_Name(failure.kind());
        candidates.push_back(
            {.choice = choiceInCache(failure.config()),
             .failure = std::make_shared<CandidateFailure>(CandidateFailure{
                 Name(kind.empty() || failure.kind() == 0 ? "UNKNOWN" : kind.c_str()), asText(failure.message())})});
    }
    return candidates;
}

Candidate CandidateReader::read(const xla::AutotuneResult& result)
{
    Candidate candidate{.choice = {Name("unknown")}, .scratchBytes = result.scratch_bytes()};
    if (const Message* key = chosenIn(result)) {
        const auto [place, isNew] =
            m_known.try_emplace(static_cast<char>(result.key_case()) + key->SerializeAsString());
        if (isNew)
            place->second = choiceOf(*key);
        candidate.choice = place->second;
    } else {
        candidate.choice.config = unknownParts(result).join(u' ');
    }
    candidate.nanoseconds = nanosecondsOf(result.run_time());
    if (result.has_failure()) {
        const xla::AutotuneResult::FailureResult& failure = result.failure();
        const std::string& kind = xla::AutotuneResult::FailureResult::Kind_Name(failure.kind());
        const Message* reference = chosenIn(failure);
        candidate.failure = std::make_shared<CandidateFailure>(
            CandidateFailure{Name(kind.empty() ? "UNKNOWN" : kind.c_str()), asText(failure.msg()),
                             reference ? choiceOf(*reference).describe() : QString()});
    }
    return candidate;
}

} // namespace benchlens
