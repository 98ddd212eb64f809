#include "formats/protobuf/message_parsing.h"

#include "base/limits.h"
#include "base/secrets.h"
#include "base/text.h"
#include "formats/protobuf/library_versions.h"
#include "formats/protobuf/text_survey.h"

#include <google/protobuf/empty.pb.h>
#include <google/protobuf/io/zero_copy_stream_impl_lite.h>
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

    void onWarning(std::string_view /*message*/) override {}

    /// An `Any` of unknown type would fail the whole parse; as an empty message, its fields are merely unknown.
    const Descriptor* FindAnyType(const Message& /*message*/, const std::string& /*prefix*/,
                                  const std::string& name) const override
    {
        const Descriptor* type = findAnyType(name);

        metUnknownType |= type == nullptr;
        return type ? type : Empty::descriptor();
    }

    std::optional<ReadError> error;
    mutable bool metUnknownType = false;
};

enum class Unknown : bool { Fails, IsPassedOver };

std::optional<ReadError> parseTextOnce(std::string_view text, Message& message, Unknown unknown)
{
    ParseLog log;
    TextFormat::Parser parser;
    parser.AllowUnknownField(unknown == Unknown::IsPassedOver);
    parser.AllowUnknownExtension(unknown == Unknown::IsPassedOver);
    parser.SetRecursionLimit(maxNesting);
    parser.RecordErrorsTo(&log);
    parser.SetFinder(&log);
    io::ArrayInputStream input(text.data(), static_cast<int>(text.size()));
    if (parser.Parse(&input, &message) && !log.error && (unknown == Unknown::IsPassedOver || !log.metUnknownType))
        return {};
    return log.error.value_or(ReadError(Tr::tr("unknown cause")));
}

/// Counts the signs that open a message or a text, wherever they stand.
bool mayPassFieldLimit(std::string_view text)
{
    return std::ssize(text) > 2 * fieldLimit.most && std::ranges::count_if(text, [](char each) {
                                                         return each == '{' || each == '<' || each == '"' ||
                                                                each == '\'';
                                                     }) > fieldLimit.most;
}

} // namespace

UnknownNames parseTextMessage(std::string_view text, Message& message)
{
    requireUtf8(text);
    if (!mayPassFieldLimit(text) && !parseTextOnce(text, message, Unknown::Fails))
        return {};

    const TextSurvey survey = surveyOf(text, message.GetDescriptor());
    // The parser has no switch for unknown enum names, so each becomes the default. Spaces keep the columns.
    std::string rewritten(survey.unknownEnumNames.empty() ? std::string_view() : text);
    for (const std::string_view name : survey.unknownEnumNames)
        rewritten.replace(name.data() - text.data(), name.size(), name.size(), ' ').at(name.data() - text.data()) = '0';
    const std::optional<ReadError> error =
        parseTextOnce(rewritten.empty() ? text : rewritten, message, Unknown::IsPassedOver);
    if (!error)
        return survey.unknown;
    const bool isOnLastLine = error->place.line >= placeAt(text, text.find_last_not_of(" \r\n")).line;
    throw ReadError(survey.isCutOff && isOnLastLine
                        ? Tr::tr("the text proto is cut off")
                        : Tr::tr("the text proto is invalid: %1").arg(maskedText(error->cause)),
                    error->place);
}

} // namespace benchlens
