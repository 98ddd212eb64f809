#pragma once

#include <QWidget>

namespace benchlens {

class LoadQueue;

/// Stands above every page after a cancelled load, until that is resumed or closed.
class IncompleteBar : public QWidget
{
public:
    explicit IncompleteBar(LoadQueue& loading);
};

} // namespace benchlens
