#include "formats/json_text.h"
#include "formats/tensorflow/messages.h"
#include "results/text.h"

namespace benchlens {
namespace {

bool mentionsResults(std::string_view json)
{
    return (mentionsJsonKey(json, "entries", "{") && mentionsJsonKey(json, "entry", "[")) ||
           mentionsJsonKey(json, "machineConfiguration", "{") || mentionsJsonKey(json, "machine_configuration", "{");
}

class TestResultsReader : public MessageReader
{
public:
    QString kind() const override { return "test-results"; }

    std::optional<Messages> parse(const Content& content, bool isForced) const override
    {
        Messages messages;
        tensorflow::TestResults& results = messages.add();
        const std::string_view text = content.text();
        if (beginsLikeJsonObject(text) && (isForced || mentionsResults(text))) {
            content.requireValidText();
            messages.unknown = parseJsonMessage(text, results);
            messages.format = "TestResults (JSON)";
            return messages;
        }
        if (parseBinaryResults(content.bytes(), results) || (isForced && text.empty() && parseBinaryMessage(content.bytes(), results))) {
            messages.format = "TestResults (binary)";
            return messages;
        }
        if (text.empty()) {
            if (isForced || beginsLikeBinaryResults(content.bytes()))
                throw binaryDamage(content.bytes(), results);
            return std::nullopt;
        }
        if (trimmed(text).starts_with('[') && beginsLikeJsonObject(trimmed(text).substr(1)) && mentionsResults(text))
            throw ReadError(phrase("this is a JSON list of TestResults; save each one as a file of its own"));
        if (!isForced && !looksLikeTextResults(text))
            return std::nullopt;
        content.requireValidText();
        messages.unknown = parseTextMessage(text, results);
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
