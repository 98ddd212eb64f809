#include "items/natural_order.h"

#include "base/text.h"

#include <algorithm>

namespace benchlens {
namespace {

/// Sixteen bytes of a text that sort as the text does, wherever two of them differ.
class Head
{
public:
    explicit Head(QStringView text)
    {
        for (qsizetype at = 0; at < text.size() && m_size < capacity;) {
            if (const char16_t code = text[at].unicode(); isDigit(code)) {
                addNumber(text, at);
            } else {
                addCode(code >= u'A' && code <= u'Z' ? code + 32
                        : code < 0x80                ? code
                                                     : text[at].toCaseFolded().unicode());
                ++at;
            }
        }
    }

    std::pair<quint64, quint64> bits() const { return {m_high, m_low}; }

private:
    static constexpr int capacity = 16;

    void addByte(quint64 byte)
    {
        if (m_size < capacity)
            (m_size < 8 ? m_high : m_low) |= byte << (56 - 8 * (m_size % 8));
        ++m_size;
    }

    /// What does not fit a byte ends the head, and leaves the decision to the whole text.
    void addCode(qsizetype code)
    {
        addByte(std::min<qsizetype>(code, 0xff));
        m_size = code < 0xff ? m_size : capacity;
    }

    void addNumber(QStringView text, qsizetype& at)
    {
        const QStringView digits = takeNumber(text, at);
        addByte('0');
        addCode(digits.size());
        for (const QChar digit : digits)
            addByte(digit.unicode());
    }

    quint64 m_high = 0;
    quint64 m_low = 0;
    int m_size = 0;
};

/// Of the prefix that all texts share. It never ends inside a number, since those are compared whole.
qsizetype sharedLength(const QStringList& texts)
{
    QStringView shared = texts.isEmpty() ? QStringView() : texts.front();
    for (const QString& text : texts)
        shared.truncate(std::ranges::mismatch(shared, text).in1 - shared.begin());
    while (!shared.isEmpty() && isDigit(shared.back()))
        shared.chop(1);
    return shared.size();
}

} // namespace

std::vector<int> naturalOrder(const QStringList& texts, Qt::SortOrder order)
{
    struct Item {
        std::pair<quint64, quint64> head;
        int place;
    };
    const qsizetype shared = sharedLength(texts);
    const bool rises = order == Qt::AscendingOrder;
    std::vector<Item> items;
    items.reserve(texts.size());
    for (const QString& text : texts) {
        const auto [high, low] = Head(QStringView(text).sliced(shared)).bits();
        items.push_back({{rises ? high : ~high, rises ? low : ~low}, static_cast<int>(items.size())});
    }
    std::ranges::sort(items, [&](const Item& left, const Item& right) {
        if (left.head != right.head)
            return left.head < right.head;
        const QString& first = texts[left.place];
        const QString& second = texts[right.place];
        return first == second ? left.place < right.place : naturalLess(first, second) == rises;
    });
    std::vector<int> places(items.size());
    std::ranges::transform(items, places.begin(), &Item::place);
    return places;
}

} // namespace benchlens
