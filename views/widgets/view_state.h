#pragma once

#include <QJsonObject>

class QComboBox;
class QWidget;

/// The settings of the controls below a widget, by their object names; a control without one is left alone.
/// Workspaces store these names, and the places of a list's items: add items at the end, and rename nothing.
namespace benchlens {

QJsonObject viewStateOf(const QWidget& parent);
void restoreViewState(const QWidget& parent, const QJsonObject& state);

/// Its items come from what is open, so a saved choice is put in even before it is offered.
void markAsListOfData(QComboBox& box);

} // namespace benchlens
