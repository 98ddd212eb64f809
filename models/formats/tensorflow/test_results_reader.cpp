#include "base/text.h"
#include "formats/json/json_text.h"
#include "formats/tensorflow/messages.h"

#include <QRegularExpression>

namespace benchlens {
namespace {

bool mentionsResults(std::string_view json)
{
    return (mentionsJsonKey(json, "entries", "{") && mentionsJsonKey(json, "entry", "[")) ||
           mentionsJsonKey(json, "machineConfiguration", "{") || mentionsJsonKey(json, "machine_configuration", "{");
}

/// A text that is cut off inside a top-level number still parses, and gives that number's first digits.
std::string_view withoutOpenNumber(std::string_view text, std::vector<Problem>& problems)
{
    static const QRegularExpression openNumber(R"(^(start_time|run_time)\s*:\s*[\d.eE+-]+$)");
    const size_t lastLine = text.rfind('\n') + 1; // npos wraps to 0
    if (!asText(text.substr(lastLine)).contains(openNumber))
        return text;
    problems.push_back({.kind = Problem::Kind::Incomplete,
                        .cause = Tr::tr("the file ends in a number that may be cut off; that line was passed over"),
                        .place = {.line = placeAt(text, lastLine).line}});
    return text.substr(0, lastLine);
}

class TestResultsReader : public MessageReader
{
public:
    QString kind() const override { return "test-results"; }

    bool recognises(const Evidence& evidence) const override
    {
        if (evidence.isJsonObject())
            return evidence.hasAnyKey({"entries.entry", "machineConfiguration", "machine_configuration"});
        return evidence.isBinary() || beginsLikeBinaryResults(evidence.content().bytes()) ||
               looksLikeTextResults(evidence.content().text());
    }

    std::optional<Messages> parse(const Content& content, bool isForced) const override
    {
        Messages messages;
        tensorflow::TestResults& results = messages.add();
        const std::string_view text = content.text();
        if (beginsLikeJsonObject(text) && (isForced || mentionsResults(text))) {
            messages.unknown = parseJsonMessage(text, results);
            messages.format = "TestResults (JSON)";
            return messages;
        }
        if (parseBinaryResults(content.bytes(), results) ||
            (isForced && text.empty() && parseBinaryMessage(content.bytes(), results))) {
            messages.format = "TestResults (binary)";
            return messages;
        }
        if (text.empty()) {
            if (isForced || beginsLikeBinaryResults(content.bytes()))
                throw binaryDamage(content.bytes(), results);
            return std::nullopt;
        }

        if (!isForced && !looksLikeTextResults(text))
            return std::nullopt;
        messages.unknown = parseTextMessage(withoutOpenNumber(text, messages.problems), results);
        messages.format = "TestResults (text)";
        return messages;
    }
};

} // namespace

const Reader& testResultsReader()
{
    static const TestResultsReader reader;
    return reader;
}

} // namespace benchlens
