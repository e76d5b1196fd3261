"""Family trees and tests of relatedness."""
