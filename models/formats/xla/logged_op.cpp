#include "formats/xla/logged_op.h"

#include "base/text.h"
#include "formats/protobuf/message_parsing.h"
#include "formats/protobuf/wire.h"
#include "formats/xla/choices.h"

namespace benchlens {
namespace {

QString joinedNumbers(const auto& numbers, QChar separator = u',')
{
    QStringList texts;
    for (const auto number : numbers)
        texts.append(asText(number));
    return texts.join(separator);
}

QString shapeText(const xla::ShapeProto& shape);

QString shapesText(const google::protobuf::RepeatedPtrField<xla::ShapeProto>& shapes)
{
    QStringList texts;
    for (const xla::ShapeProto& shape : shapes)
        texts.append(shapeText(shape));
    return u'(' + texts.join(", ") + u')';
}

QString shapeText(const xla::ShapeProto& shape)
{
    if (shape.element_type() == xla::ShapeProto::TUPLE)
        return shapesText(shape.tuple_shapes());
    const QString type = asText(xla::ShapeProto::ElementType_Name(shape.element_type())).toLower();
    return (type.isEmpty() ? "unknown" : type) + u'[' + joinedNumbers(shape.dimensions()) + u']';
}

QString typeText(xla::TensorDescriptorProto::DataType type)
{
    static const QHash<QString, QString> names = {{"float", "f32"},        {"double", "f64"},         {"half", "f16"},
                                                  {"int8", "s8"},          {"int32", "s32"},          {"int64", "s64"},
                                                  {"complexfloat", "c64"}, {"complexdouble", "c128"}, {"", "unknown"}};
    const QString name = asText(xla::TensorDescriptorProto::DataType_Name(type)).mid(1).toLower();
    return names.value(name, name);
}

void describeInstruction(TunedOp& op, const xla::HloInstructionProto& instruction, const QString& operands)
{
    op.instruction = asText(instruction.name());
    op.origin = asText(instruction.metadata().op_name());
    op.hlo = shapeText(instruction.shape()) + u' ' + asText(instruction.opcode()) + operands;
    if (!instruction.fusion_kind().empty())
        op.hlo += ", kind=" + asText(instruction.fusion_kind());
    if (!instruction.custom_call_target().empty())
        op.hlo += ", custom_call_target=\"" + asText(instruction.custom_call_target()) + u'"';
    if (!instruction.backend_config().empty())
        op.hlo += ", backend_config=" + asText(instruction.backend_config());
}

QString convolutionText(const xla::ConvolutionProto& convolution)
{
    const auto text = [](const xla::TensorDescriptorProto& tensor) {
        return typeText(tensor.data_type()) + u'[' + joinedNumbers(tensor.dimensions()) + u']';
    };
    QStringList shapes = {text(convolution.output()), text(convolution.input()), text(convolution.filter())};
    QString pass =
        convolution.kind() == xla::ConvolutionProto::FORWARD_BIAS_ACTIVATION ? "BiasActivationForward" : "Forward";
    if (convolution.kind() == xla::ConvolutionProto::BACKWARD_DATA ||
        convolution.kind() == xla::ConvolutionProto::BACKWARD_FILTER) {
        const bool isForData = convolution.kind() == xla::ConvolutionProto::BACKWARD_DATA;
        shapes.swapItemsAt(0, isForData ? 1 : 2);
        pass = isForData ? "BackwardInput" : "BackwardFilter";
    }
    const auto& window = convolution.conv_desc();
    return QString(
               R"(%1 custom-call(%2, %3), window={stride=%4 pad=%5 rhs_dilate=%6}, custom_call_target="__cudnn$conv%7")")
        .arg(shapes[0], shapes[1], shapes[2], joinedNumbers(window.strides(), u'x'),
             joinedNumbers(window.paddings(), u'x'), joinedNumbers(window.dilations(), u'x'), pass);
}

QString matmulText(const xla::MatmulProto& matmul)
{
    const auto shape = [&](bool isTransposed, uint64_t rows, uint64_t columns) {
        return typeText(matmul.ab_dtype()) + u'[' +
               joinedNumbers(isTransposed ? std::array{columns, rows} : std::array{rows, columns}) + u']';
    };
    return QString("%1[%2] dot(%3, %4), lhs_contracting_dims={%5}, rhs_contracting_dims={%6}")
        .arg(typeText(matmul.c_dtype()), joinedNumbers(std::array{matmul.m(), matmul.n()}),
             shape(matmul.trans_a(), matmul.m(), matmul.k()), shape(matmul.trans_b(), matmul.k(), matmul.n()),
             matmul.trans_a() ? "0" : "1", matmul.trans_b() ? "1" : "0");
}

} // namespace

TunedOp loggedOp(const xla::AutotuningLog& log)
{
    TunedOp op{.rule = TunedOp::Rule::NewTuner,
               .isHloRebuilt = true,
               .selectedBackend = backendName(asText(log.selected_backend()))};
    if (const auto instruction = payloadOf<xla::HloInstructionProto>(log.instr())) {
        describeInstruction(op, *instruction, "()");
    } else if (const auto convLog = payloadOf<xla::ConvInstructionLog>(log.instr())) {
        describeInstruction(op, convLog->instruction(), shapesText(convLog->operand_shapes()));
        op.rule = TunedOp::Rule::OldTuner;
    } else if (const auto convolution = payloadOf<xla::ConvolutionProto>(log.instr())) {
        op.hlo = convolutionText(*convolution);
        op.rule = TunedOp::Rule::Fastest;
    } else if (const auto matmul = payloadOf<xla::MatmulProto>(log.instr())) {
        op.hlo = matmulText(*matmul);
        op.rule = TunedOp::Rule::Fastest;
    }
    if (!log.fusion_name().empty()) {
        op.instruction = asText(log.fusion_name());
        op.rule = TunedOp::Rule::OldTuner;
    }
    return op;
}

} // namespace benchlens
