#include "items/text_search.h"

#include "base/name_pattern.h"
#include "base/text.h"

#define PCRE2_CODE_UNIT_WIDTH 16
#include <pcre2.h>

namespace benchlens {

QRegularExpression searchPattern(const QString& text)
{
    const QString literal = QRegularExpression::escape(text);
    const bool isExpression = literal != text && QRegularExpression(text).isValid();
    return QRegularExpression(isExpression ? literal + u'|' + withoutLeadingWildcard(text) : literal,
                              QRegularExpression::CaseInsensitiveOption);
}

QString tooSlowText()
{
    return Tr::tr("This expression would take too long. Use fewer repeats, and none inside another as in (a+)+.");
}

struct TextSearch::Compiled {
    std::unique_ptr<pcre2_code, decltype(&pcre2_code_free)> code{nullptr, pcre2_code_free};
    std::unique_ptr<pcre2_match_data, decltype(&pcre2_match_data_free)> match{pcre2_match_data_create(1, nullptr),
                                                                              pcre2_match_data_free};
    std::unique_ptr<pcre2_match_context, decltype(&pcre2_match_context_free)> limits{
        pcre2_match_context_create(nullptr), pcre2_match_context_free};
};

TextSearch::TextSearch(const QString& typed)
    : m_pattern(searchPattern(typed))
    , m_compiled(std::make_unique<Compiled>())
{
    const QString pattern = m_pattern.pattern();
    int error = 0;
    PCRE2_SIZE errorPlace = 0;
    m_compiled->code.reset(pcre2_compile(pattern.utf16(), pattern.size(), PCRE2_CASELESS | PCRE2_MATCH_INVALID_UTF,
                                         &error, &errorPlace, nullptr));
    if (pcre2_jit_compile(m_compiled->code.get(), PCRE2_JIT_COMPLETE) != 0)
        m_compiled->code.reset();
}

TextSearch::~TextSearch() = default;

bool TextSearch::isIn(const QString& text)
{
    if (m_hasGivenUp)
        return false;
    if (m_compiled->code) {
        pcre2_set_match_limit(m_compiled->limits.get(), 2000 + 20 * std::min<qsizetype>(text.size(), 500'000));
        const int result = pcre2_jit_match(m_compiled->code.get(), reinterpret_cast<PCRE2_SPTR>(text.constData()),
                                           text.size(), 0, 0, m_compiled->match.get(), m_compiled->limits.get());
        m_hasGivenUp = result == PCRE2_ERROR_MATCHLIMIT;
        if (result >= PCRE2_ERROR_NOMATCH || m_hasGivenUp)
            return result >= 0;
    }
    // Qt's matcher also works where PCRE2's JIT compiler does not, and has a larger stack.
    const QRegularExpressionMatch match = m_pattern.match(text);
    m_hasGivenUp = !match.isValid();
    return match.hasMatch();
}

} // namespace benchlens
