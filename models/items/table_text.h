#pragma once

#include "items/table.h"

#include <QJsonArray>
#include <QJsonObject>

#include <span>

/// A table as text. Each writer escapes the cells, so that none can act as a control code, a formula or markup.
namespace benchlens {

/// Aligned columns; those that are empty throughout are left out. With a `width`, texts are shortened and then the last
/// columns left out, until it fits.
QString plainTable(const Table& table, std::span<const int> rows, bool inColour = false, int width = 0);

/// The columns in as few parts as fit into that many characters, each with the first column.
std::vector<Table> partsWithin(const Table& table, std::span<const int> rows, int width);

/// Broken at spaces into lines of that width; 0 is any.
QString wrapped(const QString& text, int width);

// In table_text_markup.cpp.

QString markdownTable(const Table& table, std::span<const int> rows);
QString markdownText(const QString& text);

QString htmlTable(const Table& table, std::span<const int> rows);
QString htmlText(const QString& text);
/// The CSS class that colours a text.
QString htmlClassOf(Tone tone);

/// A page that holds just the table.
QString htmlPage(const Table& table, std::span<const int> rows, const QString& title);

/// A `tabular` that needs no package.
QString latexTable(const Table& table, std::span<const int> rows);

// In table_text_data.cpp.

QString csvTable(const Table& table, std::span<const int> rows, bool withHeader = true);

/// Makes one row's object at a time.
std::function<QJsonObject(int row)> jsonRowMaker(const Table& table);
QJsonArray jsonRows(const Table& table, std::span<const int> rows);
/// JSON has no NaN or infinity, so those become strings.
QJsonValue jsonValue(const QJsonValue& value);
/// Adds `format_version`.
QByteArray jsonDocument(QJsonObject content);

} // namespace benchlens
