#include "formats/tensorflow/conversion.h"

#include "base/text.h"
#include "formats/protobuf/wire.h"
#include "formats/tensorflow/entry_values.h"
#include "formats/tensorflow/messages.h"
#include "formats/tensorflow/run_message.h"
#include "formats/tensorflow/run_values.h"

#include <QFileInfo>

#include <google/protobuf/text_format.h>
#include <google/protobuf/util/json_util.h>

namespace benchlens {
namespace {

using tensorflow::TestResults;

/// Writes declared units and totals into the numbers, so that the output needs no such declaration.
void applyTimeBasis(const TimeBasis& basis, TestResults& results)
{
    if (basis == TimeBasis())
        return;
    for (tensorflow::BenchmarkEntry& entry : *results.mutable_entries()->mutable_entry()) {
        const double divisor = timeDivisor(entry, basis);
        if (entry.wall_time() > 0)
            entry.set_wall_time(entry.wall_time() / divisor);
        if (entry.cpu_time() > 0)
            entry.set_cpu_time(entry.cpu_time() / divisor);
    }
}

/// Masks the single texts, at any depth outside maps, and returns how many. A name must still match other runs.
int maskPlainFields(google::protobuf::Message& message)
{
    using google::protobuf::FieldDescriptor;
    const google::protobuf::Reflection* reflection = message.GetReflection();
    std::vector<const FieldDescriptor*> fields;
    reflection->ListFields(message, &fields);
    int count = 0;
    for (const FieldDescriptor* field : fields) {
        if (field->message_type() && !field->is_repeated()) {
            count += maskPlainFields(*reflection->MutableMessage(&message, field));
        } else if (field->message_type() && !field->is_map()) {
            for (int i = 0; i < reflection->FieldSize(message, field); ++i)
                count += maskPlainFields(*reflection->MutableRepeatedMessage(&message, field, i));
        } else if (field->type() == FieldDescriptor::TYPE_STRING && !field->is_repeated() && field->name() != "name") {
            const QString text = asText(reflection->GetString(message, field));
            if (const QString shown = maskedText(text); shown != text) {
                reflection->SetString(&message, field, shown.toStdString());
                ++count;
            }
        }
    }
    return count;
}

/// Returns how many values were masked.
int maskSecrets(TestResults& results)
{
    int count = maskPlainFields(results);
    const auto replace = [&](std::string& value, const QString& shown) {
        if (shown != asText(value)) {
            value = shown.toStdString();
            ++count;
        }
    };
    const auto maskList = [&](google::protobuf::RepeatedPtrField<std::string>& items) {
        QStringList texts;
        for (const std::string& item : items)
            texts.append(asText(item));
        texts = maskedArguments(texts);
        for (int i = 0; i < items.size(); ++i)
            replace(items[i], texts[i]);
    };
    if (results.has_run_configuration()) {
        maskList(*results.mutable_run_configuration()->mutable_argument());
        for (auto& [name, value] : *results.mutable_run_configuration()->mutable_env_vars())
            replace(value, masked(asText(name), asText(value)));
    }
    if (results.has_build_configuration()) {
        maskList(*results.mutable_build_configuration()->mutable_cc_flags());
        maskList(*results.mutable_build_configuration()->mutable_opts());
    }
    for (int i = 0; i < results.entries().entry_size(); ++i) {
        for (auto& [name, extra] : *results.mutable_entries()->mutable_entry(i)->mutable_extras()) {
            if (extra.has_string_value())
                replace(*extra.mutable_string_value(), masked(asText(name), asText(extra.string_value())));
        }
    }
    return count;
}

/// A strict parser knows GPUInfo only under TensorFlow's package, and JSON cannot hold a payload of unknown type.
void normaliseDevices(TestResults& results, Encoding encoding, QStringList& losses)
{
    for (int i = results.machine_configuration().device_info_size() - 1; i >= 0; --i) {
        auto& devices = *results.mutable_machine_configuration()->mutable_device_info();
        if (auto gpu = payloadOf<tensorflow::GPUInfo>(devices[i])) {
            if (encoding != Encoding::Binary)
                gpu->DiscardUnknownFields();
            std::ignore = devices[i].PackFrom(*gpu);
        } else if (encoding == Encoding::Json) {
            losses.append(Tr::tr("JSON cannot hold the device of unknown type %1").arg(asText(devices[i].type_url())));
            devices.DeleteSubrange(i, 1);
        }
    }
}

std::string encode(TestResults& results, Encoding encoding, QStringList& losses)
{
    // The text format can spell such bytes with escapes; no strict parser takes them.
    if (!TestResults().ParseFromString(results.SerializeAsString()))
        throw ReadError(Tr::tr("cannot be converted: one of its strings is not valid UTF-8"));
    if (encoding == Encoding::Binary)
        return stableBytesOf(results);

    std::string bytes;
    const size_t sizeBefore = results.ByteSizeLong();
    results.DiscardUnknownFields();
    if (results.ByteSizeLong() != sizeBefore)
        losses.append(Tr::tr("fields that the schema does not know can be kept only in a .pb file"));
    if (encoding == Encoding::Text) {
        google::protobuf::TextFormat::Printer printer;
        printer.SetExpandAny(true);
        printer.SetUseUtf8StringEscaping(true);
        std::ignore = printer.PrintToString(results, &bytes);
        return bytes;
    }
    google::protobuf::util::JsonPrintOptions options;
    options.add_whitespace = true;
    if (const auto status = google::protobuf::util::MessageToJsonString(results, &bytes, options); !status.ok())
        throw ReadError(Tr::tr("cannot be written as JSON: %1").arg(asText(status.ToString())));
    return bytes;
}

} // namespace

std::optional<Encoding> encodingOfPath(const QString& path)
{
    const QString suffix = QFileInfo(path).suffix().toLower();
    if (suffix == "json")
        return Encoding::Json;
    if (suffix == "pbtxt" || suffix == "textproto" || suffix == "txtpb" || suffix == "prototxt")
        return Encoding::Text;
    return suffix == "pb" || suffix == "binpb" ? std::optional(Encoding::Binary) : std::nullopt;
}

OrProblem<Converted> convertRun(const Run& run, const ContentSource& contents, Encoding encoding, Secrets secrets)
{
    if (!run.isBenchmarkRun())
        return Problem{.path = run.origin.path,
                       .cause = run.tuning ? Tr::tr("is an autotune file, and has no benchmarks to convert")
                                           : Tr::tr("is a tensor, and has no benchmarks to convert")};
    Converted converted;
    TestResults results;
    const Reader* source = contents ? &readerOf(run.origin.kind) : nullptr;
    if (const auto* reader = dynamic_cast<const MessageReader*>(source)) {
        const auto problem = contents([&](const Content& content) {
            const Messages messages = reader->parse(content, true).value();
            results.MergeFrom(*messages.results.at(run.origin.recordInContent()));
            if (!messages.unknown.isEmpty())
                converted.losses.append(
                    Tr::tr("left out what the schema does not know: %1").arg(listed(messages.unknown)));
        });
        if (problem)
            return *problem;
        applyTimeBasis(run.origin.timeBasis, results);
        if (!run.commit.id.isEmpty() && runOf(results, {}).commit.id.isEmpty()) // the user's label
            results.mutable_commit_id()->set_hash(run.commit.id.toStdString());
    } else {
        results = messageOf(run, converted.losses);
    }
    if (const int count = secrets == Secrets::Masked ? maskSecrets(results) : 0; count > 0)
        converted.losses.append(Tr::tr("masked %1")
                                    .arg(counted(count, Tr::tr("value that looks like a secret"),
                                                 Tr::tr("values that look like secrets"))));
    normaliseDevices(results, encoding, converted.losses);
    try {
        converted.bytes = QByteArray::fromStdString(encode(results, encoding, converted.losses));
    } catch (const ReadError& error) {
        return Problem{.path = run.origin.path, .cause = error.cause};
    }
    return converted;
}

} // namespace benchlens
