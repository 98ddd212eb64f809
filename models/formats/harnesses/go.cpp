#include "formats/harnesses/go_text.h"
#include "formats/harnesses/harnesses.h"
#include "formats/harnesses/json_reader.h"

#include <map>
#include <ranges>

namespace benchlens {
namespace {

bool isGoJson(const Evidence& evidence)
{
    return evidence.mentionsKeys(std::to_array<std::string_view>({"Action", "Package"}));
}

/// What `go test -json` says that each package printed, in the order of their first mention.
void readGoEvents(std::string_view text, RunDrafts& drafts)
{
    struct Package {
        QString startTime;
        std::string output;
    };
    std::vector<Package> packages;
    std::map<std::string_view, size_t> places;
    const JsonTree tree(text, 0, drafts.reading.problems);
    for (const Json event : tree.records()) {
        const auto [place, isNew] = places.try_emplace(event["Package"].token(), packages.size());
        if (isNew)
            packages.push_back({event["Time"].text()});
        packages[place->second].output += event["Output"].token();
    }
    for (const Package& package : packages) {
        const size_t earlierProblems = drafts.reading.problems.size();
        const size_t earlierRuns = drafts.all().size();
        readGoText(package.output, drafts);
        for (Problem& problem : std::span(drafts.reading.problems).subspan(earlierProblems))
            problem.place = {}; // these lines are not the file's
        for (RunDraft& draft : drafts.all() | std::views::drop(earlierRuns))
            draft.run.startTime = parseDate(package.startTime);
    }
}

class GoReader : public Reader
{
public:
    QString kind() const override { return "go"; }

    bool recognises(const Evidence& evidence) const override
    {
        const std::string_view text = evidence.content().text();
        const auto has = [&](std::string_view part) { return text.find(part) != std::string_view::npos; };
        if (isGoJson(evidence))
            return has("Benchmark");
        return evidence.firstKey().empty() && has("Benchmark") &&
               (has("/op") || has("goos: ") || has("--- FAIL: Benchmark")) && !quotesCode(text);
    }

    bool expects(const Evidence& evidence) const override
    {
        return (evidence.isJsonList() || evidence.textHead().starts_with("goos: ")) && recognises(evidence);
    }

    std::optional<Reading> read(const Content& content, const ReadOptions& /*options*/) const override
    {
        RunDrafts drafts;
        const bool isJson = isGoJson(Evidence(content));
        (isJson ? readGoEvents : readGoText)(content.text(), drafts);
        if (drafts.isEmpty() && !drafts.reading.problems.empty() && (isJson || content.text().starts_with("goos: ")))
            throw ReadError(drafts.reading.problems.front().cause, drafts.reading.problems.front().place);
        return drafts.isEmpty()
                   ? std::nullopt
                   : std::optional(std::move(drafts).finish(isJson ? "go test -json" : "Go benchmark text"));
    }

    Field fields(const Content& content, int /*record*/) const override { return linesAsFields(content.text()); }
};

} // namespace

const Reader& goReader()
{
    static const GoReader reader;
    return reader;
}

} // namespace benchlens
