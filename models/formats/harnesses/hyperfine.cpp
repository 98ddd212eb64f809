#include "formats/harnesses/harnesses.h"
#include "formats/harnesses/json_reader.h"

namespace benchlens {
namespace {

/// Puts "{name}" back where a parameter's value stands in the command. One that stands nowhere joins the name.
FamilyMember hyperfineMemberOf(Json result, QString& name)
{
    FamilyMember member{name, parametersIn(result["parameters"])};
    if (result["parameter"].isScalar())
        member.parameters.push_back({"parameter", result["parameter"].text()});
    const QString command = name;
    for (const Parameter& parameter : member.parameters) {
        if (!command.contains(parameter.value))
            name += u' ' + parameter.name + u'=' + parameter.value;
        const auto isApart = [&](qsizetype at, QChar own) {
            const QChar other = at < 0 || at >= member.family.size() ? QChar() : member.family[at];
            return !other.isLetterOrNumber() || other.isDigit() != own.isDigit();
        };
        const qsizetype length = parameter.value.size();
        qsizetype at = length == 0 ? -1 : member.family.indexOf(parameter.value);
        while (at >= 0 && !(isApart(at - 1, parameter.value.front()) && isApart(at + length, parameter.value.back())))
            at = member.family.indexOf(parameter.value, at + 1);
        if (at >= 0)
            member.family.replace(at, length, u'{' + parameter.name + u'}');
    }
    return member;
}

void addHyperfineResult(Json result, RunDraft& draft)
{
    QString name = result.required("command").text();
    FamilyMember member = hyperfineMemberOf(result, name);
    const RunDraft::Id id = draft.newBenchmark(name);
    draft.values.setMember(id, std::move(member));

    const std::vector<double> times = result["times"].numbers();
    const std::vector<Json> codes = result["exit_codes"].items();
    int failures = 0;
    QString ending;
    for (size_t i = 0; i < times.size(); ++i) {
        if (i >= codes.size() || codes[i].token() == "0") {
            draft.addProcess(id, Measure::seconds(), {times[i]});
        } else {
            ++failures;
            ending = codes[i] ? "exit status " + codes[i].text() : "a signal";
        }
    }
    if (failures > 0) {
        draft.values.setError(
            id, QString("%1 of %2 runs ended with %3").arg(asText(failures), asText(times.size()), ending));
        return;
    }
    if (times.empty())
        draft.addSummary(id, Measure::seconds(),
                         {0, result["mean"].optionalNumber(), result["median"].optionalNumber()});
    if (result["user"] && result["system"])
        draft.addSummary(id, Measure::seconds().named(cpuTimeName()),
                         {static_cast<int>(times.size()), result["user"].number() + result["system"].number()});
}

void readHyperfine(Json root, JsonFile& file)
{
    if (!root["results"].first()["command"] || !root["results"].first()["mean"])
        return;
    RunDraft& draft = file.newRun(root, "hyperfine");
    for (const Json result : root["results"])
        addHyperfineResult(result, draft);
}

} // namespace

const Reader& hyperfineReader()
{
    static const JsonReader reader(
        {"hyperfine", "hyperfine", {{"results", "command", "mean"}}, {"results"}, 2, readHyperfine});
    return reader;
}

} // namespace benchlens
