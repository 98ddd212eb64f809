#include "formats/xla/op_facts.h"

#include "base/text.h"
#include "formats/xla/hlo_text.h"
#include "results/units.h"

#include <QRegularExpression>

#include <algorithm>
#include <cmath>
#include <span>

namespace benchlens {
namespace {

/// The product of the dimensions that `list` numbers; NaN if one is not there.
double productOf(const HloShape& shape, const QString& list)
{
    double product = 1;
    for (const QString& text : list.split(u',', Qt::SkipEmptyParts)) {
        const size_t place = text.toUInt();
        product *= place < shape.dimensions.size() ? shape.dimensions[place] : notANumber;
    }
    return product;
}

/// NaN for a type without a size.
double bytesOf(const HloShape& shape)
{
    static const QRegularExpression sized(R"(^[a-z]+(\d+))");
    const double bits = shape.type == "pred" ? 8 : sized.match(shape.type).captured(1).toDouble();
    return bits > 0 ? shape.elementCount() * bits / 8 : notANumber;
}

QString dimensionList(const HloInstruction& dot, const QString& name)
{
    return dot.attribute(name + (dot.opcode == "dot" ? "_dims" : "_dimensions"));
}

void describeMatmul(OpFacts& facts, const HloInstruction& dot)
{
    facts.kind = "matmul";
    if (dot.operands.size() < 2 ||
        !dot.attributes.contains(dot.opcode == "dot" ? QString() : "lhs_contracting_dimensions") ||
        dot.attributes.contains("groupedMatmul"))
        return;
    const HloShape& left = dot.operands[0];
    const HloShape& right = dot.operands[1];
    const double k = productOf(left, dimensionList(dot, "lhs_contracting"));
    const double batch = productOf(left, dimensionList(dot, "lhs_batch"));
    const HloShape sizes{{}, {left.elementCount() / batch / k, right.elementCount() / batch / k, k}};
    if (!std::isfinite(sizes.elementCount()))
        return;
    facts.flops = facts.flops.value_or(0) + 2 * batch * sizes.elementCount();
    if (facts.name.isEmpty()) {
        facts.name =
            "matmul " + (left.type == right.type ? left.type : left.type + u',' + right.type) + u' ' + sizes.size();
        facts.name += batch > 1 ? " batch " + exactNumber(batch) : QString();
    }
}

void describeConvolution(OpFacts& facts, const HloInstruction& call, const QString& pass)
{
    facts.kind = "conv";
    if (call.operands.size() < 2)
        return;
    const bool isForInput = pass == "BackwardInput";
    const bool isForFilter = pass == "BackwardFilter";
    const HloShape& image = isForInput ? call.results.front() : call.operands[0];
    const HloShape& filter = isForFilter ? call.results.front() : call.operands[1];
    const HloShape& output = isForInput ? call.operands[0] : isForFilter ? call.operands[1] : call.results.front();
    facts.name =
        QStringList{"conv", wordsOf(pass).join(u' '), image.text(), "*", filter.size()}.join(u' ').simplified();
    const qsizetype features = call.attribute("dim_labels").section(u'_', 1).section(u'-', 0, 0).indexOf(u'o');
    if (features >= 0 && features < std::ssize(filter.dimensions) && filter.dimensions[features] > 0)
        facts.flops =
            facts.flops.value_or(0) + 2 * output.elementCount() * filter.elementCount() / filter.dimensions[features];
}

/// A log has no body for a fusion, so its names are all there is to go by.
QString kindByNames(const TunedOp& op)
{
    const QStringList words = wordsOf(op.instruction);
    if (words.contains("gemm") || words.contains("dot"))
        return "matmul";
    for (const char* kind : {"conv", "reduce", "transpose"}) {
        if (words.contains(kind))
            return kind;
    }
    return op.hlo.isEmpty() ? "unknown" : "fusion";
}

/// A library call's last result is its workspace, whose size differs between releases.
std::span<const HloShape> resultsWithoutWorkspace(const HloInstruction& instruction)
{
    return std::span(instruction.results).first(instruction.opcode == "custom-call" ? 1 : instruction.results.size());
}

QString signatureOf(const HloInstruction& instruction)
{
    QStringList parts = {instruction.opcode};
    const bool isCall = instruction.opcode == "custom-call";
    for (const auto& shapes : {resultsWithoutWorkspace(instruction), std::span(instruction.operands)}) {
        for (const HloShape& shape : shapes)
            parts.append(shape.text() + shape.layout);
    }
    static const QRegularExpression bookkeeping(R"(, (backend_config|metadata|frontend_attributes|to_apply|calls)=.*)");
    parts.append(QString(instruction.attributes).remove(bookkeeping));
    static const QStringList usualValues = {"", "0", "kNone", "DEFAULT", "DEFAULT,DEFAULT", "ALG_UNSET"};
    for (const char* name :
         {"lhs_contracting_dimensions", "rhs_contracting_dimensions", "lhs_batch_dimensions", "rhs_batch_dimensions",
          "beta", "epilogue", "operand_precision", "algorithm", "activation_mode", "side_input_scale"}) {
        const QString value = isCall ? instruction.attribute(name) : QString();
        parts.append(usualValues.contains(value) && !QString(name).endsWith("dimensions") ? QString() : value);
    }
    return parts.join(u'|');
}

void describeInstruction(OpFacts& facts, const HloInstruction& instruction)
{
    const QString target =
        instruction.opcode == "custom-call" ? instruction.attribute("custom_call_target") : QString();
    if (instruction.opcode == "dot" || target.startsWith("__cublas$"))
        describeMatmul(facts, instruction);
    else if (instruction.opcode == "convolution" || target.startsWith("__cudnn$conv"))
        describeConvolution(facts, instruction, target.section("$conv", 1));
    else if (!target.isEmpty() && facts.kind.isEmpty())
        facts.kind = "call";
    else if ((instruction.opcode == "reduce" && facts.kind == "transpose") ||
             (facts.kind.isEmpty() && (instruction.opcode == "reduce" || instruction.opcode == "transpose")))
        facts.kind = instruction.opcode;
}

} // namespace

OpFacts factsOf(const TunedOp& op)
{
    const std::vector<HloInstruction> instructions = parseHlo(op.hlo);
    if (instructions.empty()) {
        const QString name = !op.instruction.isEmpty() ? op.instruction
                             : !op.cacheKey.isEmpty()  ? op.cacheKey
                                                       : elidedMiddle(op.hlo.simplified(), 60);
        return {name.isEmpty() ? Tr::tr("unnamed op") : name, op.hlo.isEmpty() ? kindByNames(op) : "unknown"};
    }
    const auto marked = std::ranges::find_if(instructions.rbegin(), instructions.rend(), &HloInstruction::isRoot);
    const HloInstruction& root = marked == instructions.rend() ? instructions.back() : *marked;
    OpFacts facts{.result = root.results.front().text()};
    double bytes = 0;
    for (const HloShape& result : resultsWithoutWorkspace(root))
        bytes += bytesOf(result);
    for (const HloInstruction& instruction : instructions) {
        describeInstruction(facts, instruction);
        if (instruction.opcode == "parameter") {
            facts.operands.append(instruction.results.front().text());
            bytes += bytesOf(instruction.results.front());
        }
        if (!op.isHloRebuilt)
            facts.signature += signatureOf(instruction) + u'\n';
    }
    for (const HloShape& operand : instructions.size() == 1 ? root.operands : std::vector<HloShape>()) {
        facts.operands.append(operand.text());
        bytes += bytesOf(operand);
    }
    if (!facts.operands.isEmpty() && bytes > 0 && std::isfinite(bytes))
        facts.bytes = bytes;
    if (facts.kind.isEmpty())
        facts.kind = kindByNames(op);
    if (facts.name.isEmpty())
        facts.name =
            facts.kind + (facts.operands.isEmpty() ? QString() : u' ' + facts.operands.front()) + " → " + facts.result;
    return facts;
}

} // namespace benchlens
