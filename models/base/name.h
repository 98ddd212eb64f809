#pragma once

#include <QHash>
#include <QString>

#include <string_view>

namespace benchlens {

/// An interned string: one pointer to store, compare and hash, however many runs repeat the text.
/// Safe to make on any thread. The text lives until the program ends, so this is for names and keys, not for values.
class Name
{
public:
    Name() = default;
    explicit Name(std::string_view utf8);
    explicit Name(const char* utf8);
    explicit Name(const QString& text);

    const QString& text() const { return m_text ? *m_text : emptyText(); }
    bool isEmpty() const { return m_text == nullptr; }

    friend bool operator==(Name, Name) = default;
    friend size_t qHash(Name name, size_t seed = 0) { return qHash(name.m_text, seed); }

private:
    static const QString& emptyText();

    const QString* m_text = nullptr;
};

} // namespace benchlens
