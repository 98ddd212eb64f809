#include "formats/tensorflow/tensor_values.h"

#include "base/limits.h"
#include "base/text.h"
#include "formats/content.h"
#include "formats/protobuf/message_fields.h"
#include "formats/protobuf/wire.h"

#include <QtEndian>

#include <algorithm>
#include <map>

namespace benchlens {
namespace {

using namespace tensorflow;
using Kind = ElementType::Kind;
using Specials = ElementType::Specials;

struct Storage {
    ElementType type;
    int field = 0; ///< where the values are if they are not in `tensor_content`
};

Storage storageOf(int dtype)
{
    constexpr int ints = TensorProto::kIntValFieldNumber;
    constexpr int halves = TensorProto::kHalfValFieldNumber;
    constexpr int float8s = TensorProto::kFloat8ValFieldNumber;
    static const std::map<int, Storage> all = {
        {DT_FLOAT, {{Kind::Float, 32, 23, 127}, TensorProto::kFloatValFieldNumber}},
        {DT_DOUBLE, {{Kind::Float, 64, 52, 1023}, TensorProto::kDoubleValFieldNumber}},
        {DT_COMPLEX64, {{Kind::Complex, 32, 23, 127}, TensorProto::kScomplexValFieldNumber}},
        {DT_COMPLEX128, {{Kind::Complex, 64, 52, 1023}, TensorProto::kDcomplexValFieldNumber}},
        {DT_HALF, {{Kind::Float, 16, 10, 15}, halves}},
        {DT_BFLOAT16, {{Kind::Float, 16, 7, 127}, halves}},
        {DT_FLOAT8_E5M2, {{Kind::Float, 8, 2, 15}, float8s}},
        {DT_FLOAT8_E4M3FN, {{Kind::Float, 8, 3, 7, Specials::AllOnesIsNan}, float8s}},
        {DT_FLOAT8_E4M3FNUZ, {{Kind::Float, 8, 3, 8, Specials::MinusZeroIsNan}, float8s}},
        {DT_FLOAT8_E4M3B11FNUZ, {{Kind::Float, 8, 3, 11, Specials::MinusZeroIsNan}, float8s}},
        {DT_FLOAT8_E5M2FNUZ, {{Kind::Float, 8, 2, 16, Specials::MinusZeroIsNan}, float8s}},
        {DT_FLOAT4_E2M1FN, {{Kind::Float, 4, 1, 1, Specials::None}, float8s}},
        {DT_INT2, {{Kind::Signed, 2}, ints}},
        {DT_UINT2, {{Kind::Unsigned, 2}, ints}},
        {DT_INT4, {{Kind::Signed, 4}, ints}},
        {DT_UINT4, {{Kind::Unsigned, 4}, ints}},
        {DT_INT8, {{Kind::Signed, 8}, ints}},
        {DT_QINT8, {{Kind::Signed, 8}, ints}},
        {DT_UINT8, {{Kind::Unsigned, 8}, ints}},
        {DT_QUINT8, {{Kind::Unsigned, 8}, ints}},
        {DT_INT16, {{Kind::Signed, 16}, ints}},
        {DT_QINT16, {{Kind::Signed, 16}, ints}},
        {DT_UINT16, {{Kind::Unsigned, 16}, ints}},
        {DT_QUINT16, {{Kind::Unsigned, 16}, ints}},
        {DT_INT32, {{Kind::Signed, 32}, ints}},
        {DT_QINT32, {{Kind::Signed, 32}, ints}},
        {DT_UINT32, {{Kind::Unsigned, 32}, TensorProto::kUint32ValFieldNumber}},
        {DT_INT64, {{Kind::Signed, 64}, TensorProto::kInt64ValFieldNumber}},
        {DT_UINT64, {{Kind::Unsigned, 64}, TensorProto::kUint64ValFieldNumber}},
        {DT_BOOL, {{Kind::Bool, 8}, TensorProto::kBoolValFieldNumber}},
        {DT_STRING, {{Kind::String}, TensorProto::kStringValFieldNumber}},
        {DT_RESOURCE, {{Kind::Object}}},
        {DT_VARIANT, {{Kind::Object}}},
    };
    const auto found = all.find(dtype > 100 ? dtype - 100 : dtype);
    return found == all.end() ? Storage() : found->second;
}

void readShape(const TensorShapeProto& shape, Tensor& tensor)
{
    if (shape.unknown_rank())
        throw ReadError(Tr::tr("the tensor's rank is unknown, so its values have no places"));
    if (shape.dim_size() > 254)
        throw ReadError(Tr::tr("the tensor has %1 axes, and TensorFlow allows 254").arg(shape.dim_size()));
    for (const auto& dim : shape.dim())
        tensor.shape.push_back(dim.size());
    for (const qint64 size : tensor.shape) {
        if (size < 0)
            throw ReadError(Tr::tr("the shape %1 has an unknown or negative size").arg(shapeText(tensor.shape)));
        if (qMulOverflow(tensor.count, size, &tensor.count))
            throw ReadError(Tr::tr("the shape %1 overflows a 64-bit count of elements").arg(shapeText(tensor.shape)));
    }
}

template <class Value>
std::string_view bytesOf(const google::protobuf::RepeatedField<Value>& values)
{
    static_assert(Q_BYTE_ORDER == Q_LITTLE_ENDIAN);
    return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(Value)};
}

std::string_view fieldBytes(TensorMessage& message, int field, int elementSize)
{
    const TensorProto& proto = message.proto;
    if (field == message.inPlaceField)
        return message.inPlaceBytes;
    switch (field) {
    case TensorProto::kTensorContentFieldNumber:
        return proto.tensor_content();
    case TensorProto::kFloatValFieldNumber:
        return bytesOf(proto.float_val());
    case TensorProto::kDoubleValFieldNumber:
        return bytesOf(proto.double_val());
    case TensorProto::kScomplexValFieldNumber:
        return bytesOf(proto.scomplex_val());
    case TensorProto::kDcomplexValFieldNumber:
        return bytesOf(proto.dcomplex_val());
    case TensorProto::kInt64ValFieldNumber:
        return bytesOf(proto.int64_val());
    case TensorProto::kUint32ValFieldNumber:
        return bytesOf(proto.uint32_val());
    case TensorProto::kUint64ValFieldNumber:
        return bytesOf(proto.uint64_val());
    case TensorProto::kBoolValFieldNumber:
        return bytesOf(proto.bool_val());
    case TensorProto::kFloat8ValFieldNumber:
        return proto.float8_val();
    default:
        for (const std::int32_t& value : field == TensorProto::kIntValFieldNumber ? proto.int_val() : proto.half_val())
            message.narrowed.append(reinterpret_cast<const char*>(&value), elementSize);
        return message.narrowed;
    }
}

/// All the lengths come first, as varints, and then all the bytes.
std::vector<std::string_view> stringsIn(std::string_view content, const Tensor& tensor)
{
    const ReadError misfit(
        Tr::tr("the strings in tensor_content do not fit the shape %1").arg(shapeText(tensor.shape)));
    auto input = streamOf(content);
    std::vector<uint32_t> lengths;
    fieldLimit.check(std::min<qint64>(tensor.count, std::ssize(content)) / 8); // a view costs far less than a field
    while (std::ssize(lengths) < tensor.count) {
        if (!input.ReadVarint32(&lengths.emplace_back()))
            throw ReadError(misfit);
    }
    content.remove_prefix(input.CurrentPosition());
    std::vector<std::string_view> strings;
    for (const uint32_t length : lengths) {
        if (length > content.size())
            throw ReadError(misfit);
        strings.push_back(content.substr(0, length));
        content.remove_prefix(length);
    }
    if (!content.empty())
        throw ReadError(misfit);
    return strings;
}

void readNumbers(TensorMessage& message, std::string_view content, int field, Tensor& tensor)
{
    const int size = tensor.type.size();
    tensor.bytes = content.empty() ? fieldBytes(message, field, size) : content;
    tensor.storedCount = std::ssize(tensor.bytes) / size;
    if (!content.empty() && (tensor.storedCount != tensor.count || content.size() % size != 0))
        throw ReadError(Tr::tr("tensor_content has %1, but the shape %2 of %3 has %4 of %5")
                            .arg(counted(std::ssize(content), Tr::tr("byte"), Tr::tr("bytes")), shapeText(tensor.shape),
                                 tensor.dtype, counted(tensor.count, Tr::tr("element"), Tr::tr("elements")),
                                 counted(size, Tr::tr("byte"), Tr::tr("bytes"))));
    if (tensor.bytes.size() % size != 0)
        throw ReadError(Tr::tr("the last value is incomplete"));
}

/// Values in another type's field would silently read as zeros.
void requireNoStrayValues(const TensorMessage& message, const Tensor& tensor)
{
    std::vector<const google::protobuf::FieldDescriptor*> fields;
    TensorProto::GetReflection()->ListFields(message.proto, &fields);
    const int last = std::max(message.inPlaceBytes.empty() ? 0 : message.inPlaceField, fields.back()->number());
    if (last > TensorProto::kTensorContentFieldNumber)
        throw ReadError(Tr::tr("the values are in %1, where %2 does not keep them")
                            .arg(asText(TensorProto::descriptor()->FindFieldByNumber(last)->name()), tensor.dtype));
}

} // namespace

Tensor tensorOf(const std::shared_ptr<TensorMessage>& message, std::vector<Problem>& notes)
{
    const TensorProto& proto = message->proto;
    if (proto.dtype() == DT_INVALID && message->newDtype.isEmpty())
        throw ReadError(Tr::tr("the tensor has no dtype"));
    const Storage storage = storageOf(proto.dtype());
    Tensor tensor{.dtype = proto.dtype() == DT_INVALID       ? message->newDtype
                           : DataType_IsValid(proto.dtype()) ? asText(DataType_Name(proto.dtype()))
                                                             : "DT_" + asText(static_cast<int>(proto.dtype())),
                  .type = storage.type,
                  .owner = message};
    readShape(proto.tensor_shape(), tensor);
    const std::string_view content = fieldBytes(*message, TensorProto::kTensorContentFieldNumber, 1);
    if (tensor.type.kind == Kind::Unknown)
        notes.push_back({.kind = Problem::Kind::Note, .cause = Tr::tr("has the unknown dtype %1").arg(tensor.dtype)});
    if (!tensor.type.hasElements()) {
        tensor.bytes = content.empty() ? std::string_view(proto.float8_val()) : content;
        tensor.objects = fieldsOf(proto, mostListedValues);
        return tensor;
    }
    if (tensor.type.isNumeric()) {
        readNumbers(*message, content, storage.field, tensor);
    } else {
        tensor.strings = content.empty()
                             ? std::vector<std::string_view>(proto.string_val().begin(), proto.string_val().end())
                             : stringsIn(content, tensor);
        tensor.storedCount = std::ssize(tensor.strings);
    }
    if (tensor.storedCount == 0 && tensor.count > 0) {
        requireNoStrayValues(*message, tensor);
        notes.push_back({.kind = Problem::Kind::Note, .cause = Tr::tr("stores no values, which stands for zeros")});
    } else if (tensor.storedCount > tensor.count) {
        notes.push_back({.kind = Problem::Kind::Note,
                         .cause = Tr::tr("stores %1 for the shape %2; the excess is dropped")
                                      .arg(counted(tensor.storedCount, Tr::tr("value"), Tr::tr("values")),
                                           shapeText(tensor.shape))});
        tensor.storedCount = tensor.count;
    }
    return tensor;
}

} // namespace benchlens
