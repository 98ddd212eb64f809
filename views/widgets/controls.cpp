#include "widgets/controls.h"

#include "base/text.h"
#include "items/table_text.h"

#include <QAbstractItemView>
#include <QInputDialog>
#include <QPainter>
#include <QRegularExpression>

namespace benchlens {

QString plainToolTip(const QString& text)
{
    QStringList lines = elidedMiddle(text, 2000).split(u'\n');
    for (QString& line : lines)
        line = htmlText(line);
    const QString wrapping = text.size() > 100 * lines.size() ? "pre-wrap" : "pre";
    return text.isEmpty() ? QString() : "<p style='white-space:" + wrapping + "'>" + lines.join("<br>") + "</p>";
}

QString elidedAtEnd(const QString& text, const QFontMetrics& font, int width)
{
    QString cut = font.elidedText(text, Qt::ElideRight, width);
    if (cut == text || cut.isEmpty())
        return cut;
    cut.chop(1);
    static const QRegularExpression clauseEnd("[.;] ");
    if (const qsizetype end = cut.lastIndexOf(clauseEnd); end > 0 && 2 * end >= cut.size())
        return cut.first(end) + u'…';
    static const QRegularExpression numberGoesOn(R"(^[.,]?\d)");
    static const QRegularExpression lastNumber(R"([\s#]*\d[\d.,]*$)");
    if (text.sliced(cut.size()).contains(numberGoesOn))
        cut.remove(lastNumber);
    return cut + u'…';
}

QString menuText(const QString& text)
{
    return printable(elidedMiddle(text, 80)).replace(u'&', "&&");
}

QToolButton* toolButton(const QString& text, const QString& toolTip)
{
    auto* button = new QToolButton;
    button->setText(text);
    button->setToolTip(toolTip);
    button->setAccessibleName(text.size() > 1 ? text : toolTip);
    return button;
}

QLineEdit* filterBox(const QString& placeholder)
{
    auto* box = new QLineEdit;
    box->setObjectName("filter");
    box->setPlaceholderText(placeholder);
    box->setAccessibleName(placeholder);
    box->setToolTip(Tr::tr("Text, or a regular expression"));
    box->setClearButtonEnabled(true);
    return box;
}

void widenList(QComboBox& box)
{
    box.view()->setMinimumWidth(std::min(600, box.view()->sizeHintForColumn(0) + 30));
}

void offerValues(QComboBox& box, QStringList values, const QString& chosen)
{
    const QSignalBlocker quiet(box);
    values.append(chosen);
    values.removeAll(QString());
    values.removeDuplicates();
    values.sort();
    while (box.count() > 1)
        box.removeItem(1);
    for (const QString& value : std::as_const(values))
        box.addItem(printable(value), value);
    box.setCurrentIndex(std::max(0, box.findData(chosen)));
    widenList(box);
}

QLabel* placeholderLabel()
{
    auto* label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setAlignment(Qt::AlignCenter);
    label->setWordWrap(true);
    label->setMargin(16);
    label->setForegroundRole(QPalette::PlaceholderText);
    label->setBackgroundRole(QPalette::Base);
    label->setAutoFillBackground(true);
    return label;
}

std::optional<QString> askForLine(QWidget* parent, const QString& title, const QString& label, const QString& text)
{
    QInputDialog dialog(parent);
    dialog.setWindowTitle(title);
    dialog.setLabelText(plainToolTip(label));
    dialog.setTextValue(text);
    dialog.resize(560, dialog.sizeHint().height());
    return dialog.exec() == QDialog::Accepted ? std::optional(dialog.textValue().trimmed()) : std::nullopt;
}

QDialogButtonBox* okAndCancel(QDialog& dialog)
{
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    return buttons;
}

QDialogButtonBox* closeButton(QDialog& dialog)
{
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    return buttons;
}

QHBoxLayout* rowOf(std::initializer_list<QWidget*> widgets)
{
    auto* row = new QHBoxLayout;
    row->setSpacing(4);
    for (QWidget* widget : widgets) {
        if (widget)
            row->addWidget(widget);
        else
            row->addStretch();
    }
    return row;
}

QSplitter* stackedPair(QWidget* upper, QWidget* lower)
{
    auto* splitter = new QSplitter(Qt::Vertical);
    splitter->addWidget(upper);
    splitter->addWidget(lower);
    splitter->setSizes({1000, 1100});
    return splitter;
}

ElidedLabel::ElidedLabel(QPalette::ColorRole role)
{
    setTextFormat(Qt::PlainText);
    setForegroundRole(role);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
}

void ElidedLabel::setFullText(const QString& text)
{
    setText(printable(text));
    setToolTip(plainToolTip(text));
}

void ElidedLabel::paintEvent(QPaintEvent* /*event*/)
{
    const QRect area = contentsRect().adjusted(2, 0, -2, 0);
    QPainter(this).drawText(area, static_cast<int>(alignment()), elidedAtEnd(text(), fontMetrics(), area.width()));
}

MetricBox::MetricBox()
{
    setObjectName("metric");
    setAccessibleName(Tr::tr("Metric"));
    setToolTip(Tr::tr("The primary metric is wall_time, or else a benchmark's first"));
    setSizeAdjustPolicy(AdjustToMinimumContentsLengthWithIcon);
    setMinimumContentsLength(11);
    setMetrics({});
}

void MetricBox::setMetrics(std::vector<Name> metrics, bool moreMayCome)
{
    if (const Name name = choice().name; moreMayCome && !name.isEmpty() && std::ranges::count(metrics, name) == 0)
        metrics.push_back(name);
    const QSignalBlocker quiet(this);
    const int place = currentIndex();
    const QVariant chosen = currentData();
    clear();
    addItems({Tr::tr("Primary metric"), Tr::tr("All metrics")});
    for (const Name metric : metrics)
        addItem(printable(metric.text()), metric.text());
    setCurrentIndex(std::max(0, chosen.isValid() ? findData(chosen) : place));
    widenList(*this);
}

MetricChoice MetricBox::choice() const
{
    return {static_cast<MetricChoice::Kind>(std::min(2, currentIndex())), Name(currentData().toString())};
}

} // namespace benchlens
