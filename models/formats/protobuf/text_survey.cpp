#include "formats/protobuf/text_survey.h"

#include "base/limits.h"
#include "formats/protobuf/text_outline.h"

#include <google/protobuf/descriptor.h>

namespace benchlens {
namespace {

using google::protobuf::Descriptor;
using google::protobuf::FieldDescriptor;

class Surveyor
{
public:
    Surveyor(std::string_view text, const Descriptor* type)
        : m_text(text)
        , m_levels{{type}}
    {
    }

    TextSurvey run() &&
    {
        for (std::string_view token;
             !(token = takeToken(m_text, m_position)).empty() && std::ssize(m_levels) <= maxNesting;)
            take(token);
        m_survey.isCutOff = m_position == m_text.size() && (m_levels.size() > 1 || m_levels.back().awaitsValue);
        return std::move(m_survey);
    }

private:
    /// One open message.
    struct Level {
        const Descriptor* type; ///< null inside what is unknown
        const FieldDescriptor* field = nullptr;
        const Descriptor* fieldType = nullptr;
        bool awaitsValue = false;
        bool isInList = false;
    };

    void take(std::string_view token)
    {
        Level& level = m_levels.back();
        const char first = token.front();
        if (first == '{' || first == '<') {
            fieldLimit.check(++m_count);
            level.awaitsValue = level.isInList;
            m_levels.push_back({level.fieldType});
        } else if (first == '}' || first == '>') {
            if (m_levels.size() > 1)
                m_levels.pop_back();
        } else if (first == '[' && !level.awaitsValue) {
            takeTypeUrl(level);
        } else if (first == '[' || first == ']') {
            level.awaitsValue = level.isInList = first == '[';
        } else if (level.awaitsValue && (isWordCharacter(first) || first == '"' || first == '\'')) {
            takeValue(token, level);
        } else if (isWordCharacter(first) && !isDigit(QChar(first)) && !followsPoint(token)) {
            takeName(token, level);
        }
    }

    /// The tokens split "1.e5" and ".5f".
    bool followsPoint(std::string_view token) const
    {
        return token.data() > m_text.data() && *(token.data() - 1) == '.';
    }

    void takeName(std::string_view name, Level& level)
    {
        level.field = level.type ? level.type->FindFieldByName(std::string(name)) : nullptr;
        level.fieldType = level.field ? level.field->message_type() : nullptr;
        level.awaitsValue = true;
        if (!level.field)
            fieldLimit.check(++m_count);
        if (!level.field && level.type)
            addUnknownName(m_survey.unknown, name);
    }

    void takeValue(std::string_view value, Level& level)
    {
        level.awaitsValue = level.isInList;
        if (level.field && level.field->is_repeated() && level.field->cpp_type() == FieldDescriptor::CPPTYPE_STRING)
            fieldLimit.check(++m_count);
        const auto* names = level.field ? level.field->enum_type() : nullptr;
        if (names && isWordCharacter(value.front()) && !isDigit(QChar(value.front())) &&
            !names->FindValueByName(std::string(value))) {
            fieldLimit.check(++m_count);
            m_survey.unknownEnumNames.push_back(value);
            addUnknownName(m_survey.unknown, value);
        }
    }

    /// `[type.googleapis.com/xla.Gemm]`, or an extension's name.
    void takeTypeUrl(Level& level)
    {
        const size_t end = std::min(m_text.find(']', m_position), m_text.size());
        const std::string_view url = m_text.substr(m_position, end - m_position);
        m_position = std::min(end + 1, m_text.size());
        level = {level.type, nullptr, level.type ? findAnyType(url) : nullptr, true};
        if (level.type && !level.fieldType)
            addUnknownName(m_survey.unknown, url.substr(url.rfind('/') + 1)); // npos wraps to 0
    }

    std::string_view m_text;
    size_t m_position = 0;
    std::vector<Level> m_levels;
    qint64 m_count = 0;
    TextSurvey m_survey;
};

} // namespace

TextSurvey surveyOf(std::string_view text, const Descriptor* type)
{
    return Surveyor(text, type).run();
}

} // namespace benchlens
