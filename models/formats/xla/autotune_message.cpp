#include "formats/xla/autotune_message.h"

#include "base/text.h"
#include "formats/protobuf/text_outline.h"
#include "formats/protobuf/wire.h"

#include <QRegularExpression>

#include <autotune.pb.h>

#include <algorithm>

namespace benchlens {
namespace {

using google::protobuf::Descriptor;

/// Enough of a text to tell its kind by.
constexpr size_t headSize = 1 << 16;

const Descriptor* typeOfText(std::string_view head)
{
    const QSet<QString> fields = outlineOf(head).fields;
    const bool hasNamesOfNewCache = head.find("hlo_fingerprint") != std::string_view::npos;
    const auto hasAny = [&](std::initializer_list<const char*> names) {
        return std::ranges::any_of(names, [&](const char* name) { return fields.contains(name); });
    };
    // A dump without any entry is only its version.
    const bool hasOnlyItsFields = fields.contains("version") && QSet<QString>{"version", "results"}.contains(fields);
    if (hasOnlyItsFields ||
        hasAny({"results.device", "results.hlo", "dots.device", "dots.hlo", "convs.device", "convs.hlo"}))
        return xla::AutotuneResults::descriptor();
    if (hasAny({"logs.instr", "logs.results", "logs.fusion_name"}))
        return xla::AutotuningLogs::descriptor();
    if (hasAny({"instr.type_url", "results.run_time", "results.triton", "results.gemm", "results.algorithm",
                "results.conv", "results.other"}))
        return xla::AutotuningLog::descriptor();
    if (hasAny({"entries.algos", "entries.hlo"}))
        return xla::AlgorithmDenylist::descriptor();
    if (fields.contains("key.target"))
        return xla::AutotuneEntry::descriptor();
    // Other messages have `entries` with a `key` and a `value` too, as every map does.
    if (fields.contains("device_scope") || (fields.contains("entries.key") && hasNamesOfNewCache))
        return xla::AutotuneCache::descriptor();
    if (hasAny({"instruction_profiles.hlo_fingerprint", "instruction_profiles.config_profiles"}))
        return xla::AllRawConfigProfiles::descriptor();
    const bool isBareGemm = fields == QSet<QString>{"gemm"};
    const bool isResult =
        isBareGemm || hasAny({"run_time.nanos", "gemm.algorithm", "gemm.autotune_workspace_size", "triton.block_m",
                              "algorithm.algo_id", "algorithm.workspace_size", "algorithm.tuning_knobs", "other.config",
                              "conv.algorithm", "cuda_conv_plan.exec_plan_id", "custom_kernel_fusion"});
    return isResult || fields == QSet<QString>{"algorithm"} ? xla::AutotuneResult::descriptor() : nullptr;
}

AutotuneMessage parseText(std::string_view text, const Descriptor* type)
{
    AutotuneMessage parsed{newMessage(type), true};
    try {
        parsed.unknown = parseTextMessage(text, *parsed.message);
    } catch (const ReadError& error) {
        const bool isList = type == xla::AutotuneResults::descriptor() || type == xla::AutotuningLogs::descriptor() ||
                            type == xla::AutotuneCache::descriptor() || type == xla::AllRawConfigProfiles::descriptor();
        const bool isAtEnd =
            error.place.line == 0 || error.place.line >= placeAt(text, text.find_last_not_of(" \r\n")).line;
        if (!isList || !isAtEnd)
            throw;
        const size_t end = outlineOf(text).completeEnd;
        parsed.unknown = parseTextMessage(text.substr(0, end), *parsed.message);
        parsed.cutAt = Place{.line = placeAt(text, text.find_first_not_of(" \r\n", end)).line};
    }
    return parsed;
}

/// Just past the last top-level field that is complete.
size_t completeEndOf(std::string_view bytes)
{
    auto input = streamOf(bytes);
    size_t end = 0;
    while (skipField(input, input.ReadTag()))
        end = input.CurrentPosition();
    return end;
}

bool isEvidence(const xla::AutotuneResults& results)
{
    const auto& entries = !results.results().empty() ? results.results()
                          : !results.dots().empty()  ? results.dots()
                                                     : results.convs();
    return !entries.empty() && !entries[0].device().empty() && !entries[0].hlo().empty() && entries[0].has_result();
}

bool isEvidence(const xla::AutotuneResult& result)
{
    return result.key_case() != xla::AutotuneResult::KEY_NOT_SET &&
           xla::AutotuneResult::GetReflection()->GetUnknownFields(result).empty();
}

bool isEvidence(const xla::AutotuningLog& log)
{
    const bool isNamed = log.instr().type_url().find('/') != std::string::npos || !log.fusion_name().empty();
    return !log.results().empty() && (isNamed || isEvidence(log.results(0)));
}

bool isEvidence(const xla::AutotuningLogs& logs)
{
    return std::ranges::any_of(logs.logs(), [](const xla::AutotuningLog& log) { return isEvidence(log); });
}

bool isEvidence(const xla::AutotuneEntry& entry)
{
    return !entry.key().target().hlo_fingerprint().empty() && entry.value().has_optimal_config();
}

bool isEvidence(const xla::AutotuneCache& cache)
{
    return !cache.entries().empty() && isEvidence(cache.entries(0));
}

bool isEvidence(const xla::AllRawConfigProfiles& log)
{
    return std::ranges::any_of(log.instruction_profiles(), [](const xla::AllRawConfigProfiles::Instruction& each) {
        return !each.hlo_fingerprint().empty() && !each.config_profiles().empty() &&
               each.config_profiles(0).config().has_backend_config();
    });
}

template <class Message>
bool tryBinary(std::string_view bytes, AutotuneMessage& parsed)
{
    auto message = std::make_unique<Message>();
    if (!parseBinaryMessage(bytes, *message) || !isEvidence(*message))
        return false;
    parsed.message = std::move(message);
    return true;
}

std::optional<AutotuneMessage> parseBinary(std::string_view bytes)
{
    AutotuneMessage parsed;
    if (tryBinary<xla::AutotuneResults>(bytes, parsed) || tryBinary<xla::AutotuningLogs>(bytes, parsed) ||
        tryBinary<xla::AutotuneEntry>(bytes, parsed) || tryBinary<xla::AutotuneCache>(bytes, parsed) ||
        tryBinary<xla::AllRawConfigProfiles>(bytes, parsed) || tryBinary<xla::AutotuningLog>(bytes, parsed) ||
        tryBinary<xla::AutotuneResult>(bytes, parsed))
        return parsed;
    const std::string_view complete = bytes.substr(0, completeEndOf(bytes));
    if (complete.size() == bytes.size())
        return {};
    parsed.cutAt = Place{.byte = std::ssize(complete)};
    if (tryBinary<xla::AutotuneResults>(complete, parsed) || tryBinary<xla::AutotuningLogs>(complete, parsed) ||
        tryBinary<xla::AutotuneCache>(complete, parsed) || tryBinary<xla::AllRawConfigProfiles>(complete, parsed))
        return parsed;
    // Cut inside its first entry, a dump still shows a version and the start of a device string.
    static const QRegularExpression firstEntry(R"(\A\x08[\x01-\x09]\x22.{1,3}\x0a.{1,2}(CUDA|ROCM|sm_|cc_|oneAPI))",
                                               QRegularExpression::DotMatchesEverythingOption);
    if (!QString::fromLatin1(QByteArrayView(bytes.substr(0, 20))).contains(firstEntry))
        return {};
    parsed.message = std::make_unique<xla::AutotuneResults>();
    parseBinaryMessage(complete, *parsed.message);
    return parsed;
}

} // namespace

std::optional<AutotuneMessage> parseAutotune(const Content& content, bool isForced)
{
    const std::string_view text = content.text();
    if (const Descriptor* type = typeOfText(text.substr(0, headSize)))
        return parseText(text, type);
    if (std::optional<AutotuneMessage> parsed = parseBinary(content.bytes()); parsed || !isForced)
        return parsed;
    if (!text.empty())
        return parseText(text, xla::AutotuneResults::descriptor());
    AutotuneMessage parsed{std::make_unique<xla::AutotuneResults>()};
    if (!parseBinaryMessage(content.bytes(), *parsed.message))
        throw binaryDamage(content.bytes(), *parsed.message);
    return parsed;
}

QString lookAlikeOf(const Content& content)
{
    const std::string_view head = content.text().substr(0, headSize);
    const QSet<QString> fields = outlineOf(head).fields;
    if (fields.contains("config.block_m"))
        return Tr::tr("is a Triton search space (TritonGemmConfigsProto): configurations to try, not results");
    if (fields.contains("conv_map.kv_pairs") || fields.contains("fused_conv_map.kv_pairs"))
        return Tr::tr("holds TensorFlow's autotune maps (AutotuneMapsProto), which Benchlens does not read");
    if (head.find("gpu_utils.cc") != std::string_view::npos && head.find("instr {") != std::string_view::npos)
        return Tr::tr("is a TensorFlow log with autotune records in it; save a record as a file of its own");
    return {};
}

bool mayBeAutotune(const Content& content)
{
    // A short binary message can consist of printable bytes alone.
    constexpr size_t shortMessage = 4096;
    return content.text().size() < shortMessage || typeOfText(content.text().substr(0, headSize)) != nullptr;
}

} // namespace benchlens
