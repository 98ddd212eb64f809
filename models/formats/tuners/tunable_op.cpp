#include "base/limits.h"
#include "base/text.h"
#include "formats/text_lines.h"
#include "formats/tuners/search_tuner.h"
#include "formats/tuners/tuners.h"

#include <QRegularExpression>

namespace benchlens {
namespace {

class TunableOpTuner : public Tuner
{
public:
    QString name() const override { return "TunableOp"; }

    OpFacts factsOf(const TunedOp& op) const override
    {
        static const QRegularExpression gemm(
            R"(^(\w*Gemm\w*?)TunableOp_(\w+),([nt]{2})_(\d+)_(\d+)_(\d+)(?:_B_(\d+))?(?=_|$))");
        const QRegularExpressionMatch match = gemm.match(op.instruction);
        if (!match.hasMatch())
            return {op.instruction, "unknown"};
        const double batch = std::max(1.0, match.captured(7).toDouble());
        return {.name = op.instruction,
                .kind = "matmul",
                .flops = 2 * batch * match.captured(4).toDouble() * match.captured(5).toDouble() *
                         match.captured(6).toDouble()};
    }

    Ranking rank(const TunedOp& op) const override { return {&op.candidates.front()}; }
    QString cacheKeyOf(const TunedOp& op) const override { return op.instruction; }
};

/// "Gemm_Rocblas_-9" is a library and its solution.
TuningConfig solutionCalled(const QString& name)
{
    static const QRegularExpression numbered(R"(^Gemm_([A-Za-z]+)_(-?\d+)$)");
    if (const QRegularExpressionMatch match = numbered.match(name); match.hasMatch())
        return {Name(match.captured(1).toLower()), "solution=" + match.captured(2)};
    return name == "Default" ? TuningConfig{Name("default")} : TuningConfig{Name("other"), "solution=" + name};
}

class TunableOpRows
{
public:
    void add(const TextLine& line)
    {
        requireUtf8(line.text, line.number);
        // A spreadsheet pads short rows, and may quote.
        static const QRegularExpression padding(R"(,+$|")");
        const QString row = asText(line.text).trimmed().remove(padding);
        const QStringList cells = row.split(u',');
        if (row.isEmpty())
            return;
        if (line.isUnfinished && cells.size() < 4 && cells.front() != "Validator")
            return problems.push_back(cutOffAt(line.number));
        if (cells.size() < 3)
            throw ReadError(Tr::tr("a row needs an operator, a problem and a solution"), {.line = line.number});
        if (row.contains(u'\r'))
            throw ReadError(Tr::tr("its lines end in a bare carriage return"), {.line = line.number});
        if (cells.front() == "Validator")
            return addValidator({cells[1], row.section(u',', 2)}, line.number);
        Candidate winner{solutionCalled(cells[2])};
        const std::optional<double> milliseconds = numberIn(cells.value(3, "0").toStdString());
        if (!milliseconds)
            throw ReadError(Tr::tr("the time '%1' is no number").arg(elidedMiddle(cells[3], 40)),
                            {.line = line.number});
        setSeconds(winner, *milliseconds / 1000);
        addOp({.instruction = cells[0] + u',' + cells[1], .origin = row, .candidates = {winner}});
    }

    Tuning tuning{.tuner = &tunableOpTuner()};
    std::vector<Problem> problems;
    int repeatCount = 0;

private:
    void addValidator(const Parameter& validator, int line)
    {
        const auto known = std::ranges::find(tuning.validators, validator.name, &Parameter::name);
        if (known == tuning.validators.end())
            tuning.validators.push_back(validator);
        else if (known->value != validator.value)
            throw ReadError(
                Tr::tr("%1 has two values, so this joins files that PyTorch cannot load together").arg(validator.name),
                {.line = line});
        if (tuning.validators.size() > 100)
            throw ReadError(Tr::tr("has more than 100 validators"), {.line = line});
    }

    void addOp(TunedOp op)
    {
        if (const auto known = m_places.constFind(op.instruction); known != m_places.cend()) {
            ++repeatCount;
            if (tuning.ops[*known].candidates.front().choice.describe() != op.candidates.front().choice.describe())
                tuning.overriddenOps.append(op.instruction);
            return;
        }
        measurementLimit.check(std::ssize(tuning.ops));
        m_places.insert(op.instruction, tuning.ops.size());
        tuning.ops.push_back(std::move(op));
    }

    QHash<QString, size_t> m_places;
};

class TunableOpReader : public Reader
{
public:
    QString kind() const override { return "tunableop"; }

    bool recognises(const Evidence& evidence) const override
    {
        const std::string_view head = evidence.textHead();
        return head.substr(0, 16).find("Validator") != std::string_view::npos &&
               head.find("PT_VERSION") != std::string_view::npos;
    }

    std::optional<Reading> read(const Content& content, const ReadOptions& /*options*/) const override
    {
        TunableOpRows rows;
        forEachLine(content.text(), [&](const TextLine& line) { rows.add(line); });
        if (rows.tuning.validators.empty())
            return std::nullopt;
        if (rows.repeatCount > 0)
            rows.problems.push_back(
                {.kind = Problem::Kind::Note,
                 .cause = Tr::tr("%1 an earlier op; the first counts, as in PyTorch")
                              .arg(counted(rows.repeatCount, Tr::tr("row repeats"), Tr::tr("rows repeat")))});
        const std::vector<Parameter> validators = rows.tuning.validators;
        const auto architecture = std::ranges::find(validators, "GCN_ARCH_NAME", &Parameter::name);
        for (TunedOp& op : rows.tuning.ops)
            op.device = op.deviceClass = architecture == validators.end() ? Name() : Name(architecture->value);
        Reading reading = readingOf(std::move(rows.tuning), "TunableOp CSV", rows.problems);
        for (const auto& [name, value] : validators) {
            if (name.endsWith("_VERSION"))
                reading.runs.front().configuration.set(
                    "version." + (name == "PT_VERSION" ? "pytorch" : name.chopped(8).toLower()), value);
        }
        return reading;
    }

    Field fields(const Content& content, int /*record*/) const override { return linesAsFields(content.text()); }
};

} // namespace

const Tuner& tunableOpTuner()
{
    static const TunableOpTuner tuner;
    return tuner;
}

const Reader& tunableOpReader()
{
    static const TunableOpReader reader;
    return reader;
}

} // namespace benchlens
