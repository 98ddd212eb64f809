#pragma once

#include "base/field_tree.h"
#include "base/name.h"
#include "base/secrets.h"

#include <QStringList>

#include <span>

namespace benchlens {

/// One recorded fact about the machine, build or invocation, under a dotted key such as `cpu.governor`.
struct Setting {
    enum class Kind : std::uint8_t { Text, Bytes, List };

    Name key;
    QString value; ///< a list's items are joined by a separator
    Kind kind = Kind::Text;

    QStringList items(Secrets secrets) const;
    /// The value as people read it: sizes in human units, lists on one line.
    QString display(Secrets secrets) const;
    Setting withoutSecrets() const;
};

} // namespace benchlens

// Inserting into the middle of a list of them is then one memmove.
Q_DECLARE_TYPEINFO(benchlens::Setting, Q_RELOCATABLE_TYPE);

namespace benchlens {

/// A key that is absent was not recorded, which is not the same as an empty value.
class Configuration
{
public:
    /// For a value whose emptiness is a fact, as an environment variable's is.
    void set(const QString& key, const QString& value);
    void set(Name key, std::string_view utf8);
    /// These three pass over what protobuf cannot tell from "not given": an empty text, 0 or less.
    void setIfGiven(const QString& key, const QString& value);
    void setIfGiven(const QString& key, double value);
    void setBytes(const QString& key, qint64 bytes);
    void setList(const QString& key, const QStringList& items);
    /// Sorted, so that the order in which a driver found them is no difference. Passes over an empty list.
    void setDevices(const QString& key, QStringList items);
    /// Sets `key`, or for a group a key below it for each member.
    void setAll(const QString& key, const Field& field);

    /// As it is.
    void store(Setting setting);

    const Setting* find(Name key) const;
    /// Empty where not recorded.
    QString text(const char* key) const;
    /// Sorted by key.
    std::span<const Setting> settings() const { return m_settings; }

private:
    void insert(Setting setting);

    QList<Setting> m_settings;
};

} // namespace benchlens
