// Precompiled for build speed only: every test still includes what it uses.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "pch/library.h"
