#include "formats/protobuf/message_parsing.h"

#include "base/limits.h"
#include "base/text.h"
#include "formats/protobuf/wire.h"

#include <autotune.pb.h>
#include <test_results.pb.h>

#include <algorithm>
#include <array>

namespace benchlens {

using namespace google::protobuf;

namespace {

bool hasMistypedField(const Message& message, int levelsToCheck)
{
    const Reflection* reflection = message.GetReflection();
    const Descriptor* type = message.GetDescriptor();
    const UnknownFieldSet& unknown = reflection->GetUnknownFields(message);
    for (int i = 0; i < unknown.field_count(); ++i) {
        if (type->FindFieldByNumber(unknown.field(i).number()))
            return true;
    }
    for (int i = 0; levelsToCheck > 1 && i < type->field_count(); ++i) {
        const FieldDescriptor* field = type->field(i);
        if (!field->message_type() || field->is_map())
            continue;
        // The first of a list is evidence enough.
        if (field->is_repeated() ? reflection->FieldSize(message, field) == 0 : !reflection->HasField(message, field))
            continue;
        const Message& child = field->is_repeated() ? reflection->GetRepeatedMessage(message, field, 0)
                                                    : reflection->GetMessage(message, field);
        if (hasMistypedField(child, levelsToCheck - 1))
            return true;
    }
    return false;
}

/// Adds up what parsing would keep, before it does. False for bytes that are no message.
bool countFields(std::string_view bytes, const Descriptor* type, int depth, qint64& count)
{
    constexpr int packedBytesPerField = 32; // a byte can be a number of eight
    auto input = streamOf(bytes);
    while (input.CurrentPosition() < std::ssize(bytes)) {
        const uint32_t tag = input.ReadTag();
        const FieldDescriptor* field = type->FindFieldByNumber(fieldNumberOf(tag));
        if (!field || wireTypeOf(tag) != WireType::LengthDelimited) {
            count += !field || field->message_type() || field->cpp_type() == FieldDescriptor::CPPTYPE_STRING;
            if (!skipField(input, tag))
                return false;
            continue;
        }
        int length = 0;
        if (!input.ReadVarintSizeAsInt(&length) || !input.Skip(length) || depth > maxNesting)
            return false;
        const bool isPackedIntegers = field->is_packable() && field->type() != FieldDescriptor::TYPE_FLOAT &&
                                      field->type() != FieldDescriptor::TYPE_DOUBLE;
        count += isPackedIntegers ? 1 + length / packedBytesPerField
                 : field->message_type() || field->is_repeated() || field->is_packable() ? 1
                                                                                         : 0;
        if (field->message_type() && !countFields(bytes.substr(input.CurrentPosition() - length, length),
                                                  field->message_type(), depth + 1, count))
            return false;
    }
    return true;
}

} // namespace

bool skipField(io::CodedInputStream& input, std::uint32_t tag)
{
    if (fieldNumberOf(tag) == 0)
        return false;
    std::uint64_t number = 0;
    int length = 0;
    switch (wireTypeOf(tag)) {
    case WireType::Varint:
        return input.ReadVarint64(&number);
    case WireType::Fixed64:
        return input.Skip(8);
    case WireType::LengthDelimited:
        return input.ReadVarintSizeAsInt(&length) && input.Skip(length);
    case WireType::Fixed32:
        return input.Skip(4);
    }
    return false;
}

bool parseWire(std::string_view bytes, Message& message)
{
    // A field takes two bytes or more, so only large files need the count.
    if (qint64 count = 0; std::ssize(bytes) > 2 * fieldLimit.most) {
        const bool isWhole = countFields(bytes, message.GetDescriptor(), 0, count);
        fieldLimit.check(count);
        if (!isWhole)
            return false;
    }
    return message.ParseFromArray(bytes.data(), static_cast<int>(bytes.size()));
}

bool parseBinaryMessage(std::string_view bytes, Message& message)
{
    // JSON's first bracket is also the tag of a group, which no schema here has.
    return !bytes.starts_with('{') && !bytes.starts_with('[') && parseWire(bytes, message) &&
           !hasMistypedField(message, 3);
}

ReadError binaryDamage(std::string_view bytes, const Message& prototype)
{
    const QString type = asText(prototype.GetDescriptor()->name());
    const std::unique_ptr<Message> part(prototype.New());
    auto input = streamOf(bytes);
    int start = 0;
    for (; start < std::ssize(bytes); start = input.CurrentPosition()) {
        const uint32_t tag = input.ReadTag();
        if (!skipField(input, tag)) {
            if (input.CurrentPosition() == std::ssize(bytes))
                return ReadError(Tr::tr("this binary %1 is cut off inside the field that begins here").arg(type),
                                 {.byte = start});
            break;
        }
        if (!parseBinaryMessage(bytes.substr(start, input.CurrentPosition() - start), *part))
            break;
    }
    return ReadError(Tr::tr("this binary %1 is damaged in the field that begins here").arg(type), {.byte = start});
}

const Descriptor* findAnyType(std::string_view typeUrl)
{
    const std::string_view name = typeUrl.substr(typeUrl.find_last_of("./") + 1);
    static const std::array payloads = {tensorflow::GPUInfo::descriptor(),
                                        xla::HloInstructionProto::descriptor(),
                                        xla::ConvInstructionLog::descriptor(),
                                        xla::ConvolutionProto::descriptor(),
                                        xla::MatmulProto::descriptor(),
                                        xla::BackendConfig::descriptor(),
                                        xla::BlockLevelFusionConfig::descriptor(),
                                        xla::NativeEmitterBackendConfig::descriptor(),
                                        xla::LlvmKernelOptions::descriptor(),
                                        xla::AlgorithmProto::descriptor(),
                                        xla::AutotuneResult::GemmKey::descriptor(),
                                        xla::AutotuneResult::TritonGemmKey::descriptor(),
                                        xla::AutotuneResult::CustomKernelFusionKey::descriptor()};
    const auto found = std::ranges::find(payloads, name, &Descriptor::name);
    return found == payloads.end() ? nullptr : *found;
}

std::unique_ptr<Message> newMessage(const Descriptor* type)
{
    return std::unique_ptr<Message>(MessageFactory::generated_factory()->GetPrototype(type)->New());
}

} // namespace benchlens
