#include "formats/protobuf/message_parsing.h"

#include "base/secrets.h"
#include "base/text.h"
#include "formats/protobuf/budgeted_input.h"
#include "formats/protobuf/library_versions.h"

#include <QRegularExpression>

#include <google/protobuf/empty.pb.h>
#include <google/protobuf/text_format.h>

namespace benchlens {

using namespace google::protobuf;

namespace {

class ParseLog : public ParseErrorCollector, public TextFormat::Finder
{
public:
    void onError(int line, int column, std::string_view message) override
    {
        if (!error)
            error.emplace(asText(message), Place{.line = line + 1, .column = column + 1});
    }

    void onWarning(std::string_view message) override
    {
        MemoryBudget::count(std::ssize(message)); // nothing is kept, but millions of these would take minutes
        static const QRegularExpression unknownField("has no field named \"([^\"]*)\"");
        if (const auto match = unknownField.match(asText(message)); match.hasMatch())
            note(match.captured(1));
    }

    /// An `Any` of unknown type would fail the whole parse; as an empty message, its fields are merely unknown.
    const Descriptor* FindAnyType(const Message& /*message*/, const std::string& /*prefix*/,
                                  const std::string& name) const override
    {
        const Descriptor* type = findAnyType(name);
        if (!type)
            note(asText(name));
        return type ? type : Empty::descriptor();
    }

    void note(const QString& name) const
    {
        if (unknown.size() < 100 && !unknown.contains(name))
            unknown.append(name);
    }

    std::optional<ReadError> error;
    mutable UnknownNames unknown;
};

bool parse(std::string_view text, Message& message, ParseLog& log)
{
    TextFormat::Parser parser;
    parser.AllowUnknownField(true);
    parser.AllowUnknownExtension(true);
    parser.SetRecursionLimit(maxNesting);
    parser.RecordErrorsTo(&log);
    parser.SetFinder(&log);
    log.error.reset();
    BudgetedInput input(text);
    const bool isParsed = parser.Parse(&input, &message);
    input.requireWhole();
    return isParsed && !log.error;
}

} // namespace

UnknownNames parseTextMessage(std::string_view text, Message& message)
{
    requireUtf8(text);
    // The parser has no switch for unknown enum names, so each one that it meets is rewritten to the default.
    static const QRegularExpression unknownEnum("^Unknown enumeration value of \"(\\w+)\" for field \"(\\w+)\"");
    constexpr int mostRewrites = 20;
    ParseLog log;
    std::string rewritten;
    for (int rewrites = 0; !parse(text, message, log); ++rewrites) {
        const ReadError error = log.error.value_or(ReadError(phrase("unknown cause")));
        const auto match = unknownEnum.match(error.cause);
        if (!match.hasMatch() || rewrites == mostRewrites) {
            const bool isAtEnd = error.cause.endsWith(": ") || error.cause.endsWith("found \"\".");
            throw ReadError(isAtEnd ? phrase("the text proto is cut off")
                                    : phrase("the text proto is invalid: %1", maskedText(error.cause)),
                            error.place);
        }
        log.note(match.captured(1));
        const QRegularExpression assignment("\\b(" + match.captured(2) + "\\s*:\\s*)" + match.captured(1) + "\\b");
        rewritten = asText(text).replace(assignment, "\\1 0").toStdString();
        text = rewritten;
    }
    return log.unknown;
}

} // namespace benchlens
