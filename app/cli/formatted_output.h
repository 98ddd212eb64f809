#pragma once

#include "items/json_output.h"
#include "items/table.h"

#include <span>

namespace benchlens {

enum class OutputFormat : std::uint8_t { Table, Json, Csv, Markdown, Junit };

inline bool isForPeople(OutputFormat format)
{
    return format == OutputFormat::Table || format == OutputFormat::Markdown;
}

/// For any format but JSON. A table for people is followed by an empty line, and is left out without rows.
void printTable(const Table& table, std::span<const int> rows, OutputFormat format);
/// With all its rows.
void printTable(const Table& table, OutputFormat format);

/// A few rows at a time, so that the text is never held whole.
void printCsv(const Table& table, std::span<const int> rows, bool withHeader = true);

/// `content` may hand its long lists to the output that it gets.
void printJson(const std::function<QJsonObject(JsonOutput&)>& content);

/// For people, in as many parts as the terminal needs for all its columns.
void printWideTable(const Table& table);

/// A line for each: escaped for Markdown, or else wrapped to the terminal's width.
void printSentences(const QStringList& sentences, OutputFormat format);

} // namespace benchlens
